# Finds the libraries. scripts/dependencies.sh names the packages that provide them.

find_package(Threads REQUIRED)
find_package(PkgConfig REQUIRED)
find_package(MPI REQUIRED COMPONENTS C)
find_package(HDF5 1.10.3 REQUIRED COMPONENTS C)
pkg_check_modules(HWLOC REQUIRED IMPORTED_TARGET hwloc>=2.0)

find_path(XXHASH_INCLUDE_DIR xxhash.h REQUIRED)
add_library(sprague_xxhash INTERFACE)
target_include_directories(sprague_xxhash SYSTEM INTERFACE ${XXHASH_INCLUDE_DIR})

pkg_search_module(NAUTY QUIET nauty libnauty)
find_path(NAUTY_INCLUDE_DIR nausparse.h HINTS ${NAUTY_INCLUDE_DIRS} PATH_SUFFIXES nauty REQUIRED)
find_library(NAUTY_LIBRARY nauty HINTS ${NAUTY_LIBRARY_DIRS} REQUIRED)
add_library(sprague_nauty INTERFACE)
target_include_directories(sprague_nauty SYSTEM INTERFACE ${NAUTY_INCLUDE_DIR} ${NAUTY_INCLUDE_DIRS})
target_link_libraries(sprague_nauty INTERFACE ${NAUTY_LIBRARY})

# libdeflate compresses several times faster than zlib, which HDF5 brings in any case.
option(SPRAGUE_LIBDEFLATE "Compress with libdeflate if it is installed" ON)
add_library(sprague_deflate INTERFACE)
pkg_check_modules(LIBDEFLATE IMPORTED_TARGET libdeflate)
if(SPRAGUE_LIBDEFLATE AND LIBDEFLATE_FOUND)
  target_link_libraries(sprague_deflate INTERFACE PkgConfig::LIBDEFLATE)
  target_compile_definitions(sprague_deflate INTERFACE SPR_HAVE_LIBDEFLATE)
else()
  find_package(ZLIB REQUIRED)
  target_link_libraries(sprague_deflate INTERFACE ZLIB::ZLIB)
endif()
