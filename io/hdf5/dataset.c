#include "io/hdf5/dataset.h"

#include <errno.h>

#include "base/hash.h"
#include "base/numbers.h"
#include "io/store/deflate.h"

struct spr_dataset {
    spr_h5_file *file;
    hid_t id;
    bool deflates;
    spr_bytes path;
    size_t item_size, chunk_items, chunk_count;
    uint64_t written, held; /* items */
    uint8_t *items;
    spr_h5_chunk chunks[SPR_H5_MOST_THREADS];
    XXH3_state_t *hash;
};

bool spr_h5_check(spr_h5_file *file, bool ok) {
    if (!ok && !file->failed) {
        file->failed = true;
        file->cause = errno;
    }
    return !file->failed;
}

hid_t spr_h5_group(spr_h5_file *file, const char *path) {
    if (file->failed) return H5I_INVALID_HID;
    hid_t links = H5Pcreate(H5P_LINK_CREATE), options = H5Pcreate(H5P_GROUP_CREATE), group = H5I_INVALID_HID;
    if (H5Pset_create_intermediate_group(links, 1) >= 0 && H5Pset_obj_track_times(options, false) >= 0 &&
        H5Pset_link_creation_order(options, H5P_CRT_ORDER_TRACKED | H5P_CRT_ORDER_INDEXED) >= 0)
        group = H5Gcreate2(file->id, path, links, options, H5P_DEFAULT);
    spr_h5_check(file, group >= 0);
    spr_h5_close(options);
    spr_h5_close(links);
    return group;
}

static hid_t create(spr_dataset *dataset, hid_t type, hsize_t length) {
    hsize_t chunk = dataset->chunk_items,
            most = length ? length : H5S_UNLIMITED; /* no chunk fits a limit of 0 */
    hid_t space = H5Screate_simple(1, &length, &most), id = H5I_INVALID_HID;
    SPR_AUTO(spr_h5_id) links = H5Pcreate(H5P_LINK_CREATE), options = H5Pcreate(H5P_DATASET_CREATE);
    if (H5Pset_create_intermediate_group(links, 1) >= 0 && H5Pset_obj_track_times(options, false) >= 0 &&
        H5Pset_chunk(options, 1, &chunk) >= 0 && H5Pset_shuffle(options) >= 0 &&
        (!dataset->deflates || H5Pset_deflate(options, SPR_DEFLATE_LEVEL) >= 0) &&
        H5Pset_fletcher32(options) >= 0)
        id = H5Dcreate2(dataset->file->id, spr_bytes_text(&dataset->path), type, space, links, options,
                        H5P_DEFAULT);
    spr_h5_check(dataset->file, id >= 0);
    spr_h5_close(space);
    return id;
}

spr_dataset *spr_dataset_create(spr_h5_file *file, const char *group, const char *name, hid_t type,
                                uint64_t length, const char *encoding) {
    spr_dataset *dataset =
        SPR_NEW(spr_dataset, .file = file, .id = H5I_INVALID_HID, .item_size = spr_max(H5Tget_size(type), 1));
    dataset->deflates = spr_h5_has_deflate();
    spr_bytes_printf(&dataset->path, "/%s/%s", group, name);
    dataset->chunk_items = spr_max(spr_min(length, SPR_H5_CHUNK_BYTES / dataset->item_size), 1);
    dataset->chunk_count = spr_min(spr_h5_at_once(file->threads), length / dataset->chunk_items + 1);
    dataset->items = spr_alloc(dataset->chunk_count * dataset->chunk_items, dataset->item_size);
    dataset->hash = XXH3_createState();
    if (!dataset->hash) spr_fatal("out of memory");
    XXH3_128bits_reset(dataset->hash);
    if (!file->failed) dataset->id = create(dataset, type, length);
    if (!file->failed && encoding) spr_h5_check(file, spr_h5_put_text(dataset->id, "encoding", encoding));
    spr_h5_close(type);
    return dataset;
}

void spr_dataset_mark(spr_dataset *dataset, const char *attribute) {
    if (!dataset->file->failed)
        spr_h5_check(dataset->file,
                     spr_h5_put_attribute(dataset->id, attribute, spr_h5_boolean_type(false), &(int8_t){1}));
}

static void write_chunk(spr_dataset *dataset, hsize_t first, const spr_bytes *filtered) {
    if (!dataset->file->failed)
        spr_h5_check(dataset->file, H5Dwrite_chunk(dataset->id, H5P_DEFAULT, 0, &first, filtered->size,
                                                   filtered->data) >= 0);
}

static void write_held(spr_dataset *dataset) {
    size_t used = dataset->held * dataset->item_size, chunk_bytes = dataset->chunk_items * dataset->item_size;
    size_t count = dataset->file->failed ? 0 : spr_divide_up(used, chunk_bytes);
    XXH3_128bits_update(dataset->hash, dataset->items, used);
    if (count) memset(dataset->items + used, 0, count * chunk_bytes - used);
    for (size_t i = 0; i < count; i++) {
        dataset->chunks[i].items = dataset->items + i * chunk_bytes;
        dataset->chunks[i].deflates = dataset->deflates;
        dataset->chunks[i].count = dataset->chunk_items;
        dataset->chunks[i].item_size = dataset->item_size;
    }
    spr_h5_each_at_once(spr_h5_filter, dataset->chunks, count, sizeof *dataset->chunks);
    for (size_t i = 0; i < count; i++)
        write_chunk(dataset, dataset->written + i * dataset->chunk_items, &dataset->chunks[i].filtered);
    dataset->written += dataset->held;
    dataset->held = 0;
}

void *spr_dataset_reserve(spr_dataset *dataset, uint64_t *count) {
    size_t capacity = dataset->chunk_count * dataset->chunk_items;
    if (dataset->held == capacity) write_held(dataset);
    *count = spr_min(*count, capacity - dataset->held);
    dataset->held += *count;
    return dataset->items + (dataset->held - *count) * dataset->item_size;
}

void spr_dataset_put(spr_dataset *dataset, spr_reader items) {
    while (items.left) {
        uint64_t count = items.left / dataset->item_size;
        void *room = spr_dataset_reserve(dataset, &count);
        memcpy(room, spr_reader_take(&items, count * dataset->item_size), count * dataset->item_size);
    }
}

bool spr_dataset_put_chunk(spr_dataset *dataset, const spr_h5_chunk *chunk) {
    if (chunk->deflates != dataset->deflates || chunk->item_size != dataset->item_size ||
        chunk->count != dataset->chunk_items || dataset->held % dataset->chunk_items)
        return false;
    write_held(dataset);
    XXH3_128bits_update(dataset->hash, chunk->items, chunk->count * chunk->item_size);
    write_chunk(dataset, dataset->written, &chunk->filtered);
    dataset->written += chunk->count;
    return true;
}

void spr_dataset_finish(spr_dataset *dataset) {
    if (!dataset) return;
    spr_h5_file *file = dataset->file;
    write_held(dataset);
    SPR_AUTO(spr_bytes) digest = {0};
    spr_digest_print(XXH3_128bits_digest(dataset->hash), &digest);
    if (!file->failed) spr_h5_check(file, spr_h5_put_text(dataset->id, "checksum", spr_bytes_text(&digest)));
    spr_h5_check(file, spr_h5_close(dataset->id));
    spr_bytes_printf(&dataset->path, " %s\n", spr_bytes_text(&digest));
    *SPR_PUSH(&file->digests) = spr_copy_text(spr_bytes_text(&dataset->path), dataset->path.size);
    for (size_t i = 0; i < dataset->chunk_count; i++) spr_h5_chunk_free(&dataset->chunks[i]);
    spr_bytes_free(&dataset->path);
    XXH3_freeState(dataset->hash);
    spr_free_all(dataset->items, dataset);
}
