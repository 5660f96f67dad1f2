#include "partition/mail.h"

#include <string.h>

static spr_mailbox *find(spr_mail *mail, uint64_t task) {
    for (size_t i = 0; i < mail->count; i++)
        if (mail->items[i].task == task) return &mail->items[i];
    return NULL;
}

void spr_mail_put(spr_mail *mail, uint64_t task, spr_bytes letter) {
    spr_mailbox *box = find(mail, task);
    if (!box) {
        box = SPR_PUSH(mail);
        *box = (spr_mailbox){.task = task};
    }
    *SPR_PUSH(&box->letters) = letter;
}

bool spr_mail_take(spr_mail *mail, uint64_t task, spr_bytes *letter) {
    spr_mailbox *box = find(mail, task);
    if (!box || box->taken == box->letters.count) return false;
    *letter = box->letters.items[box->taken++];
    if (2 * box->taken < box->letters.count) return true;
    box->letters.count -= box->taken;
    memmove(box->letters.items, box->letters.items + box->taken, box->letters.count * sizeof *letter);
    box->taken = 0;
    return true;
}

void spr_mail_discard(spr_mail *mail, uint64_t task) {
    for (size_t i = mail->count; i--;) {
        spr_mailbox *box = &mail->items[i];
        if (box->task >= task) continue;
        while (box->taken < box->letters.count) spr_bytes_free(&box->letters.items[box->taken++]);
        free(box->letters.items);
        *box = mail->items[--mail->count];
    }
}

void spr_mail_free(spr_mail *mail) {
    spr_mail_discard(mail, UINT64_MAX);
    free(mail->items);
    *mail = (spr_mail){0};
}
