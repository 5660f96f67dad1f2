/* Exits with 3 if HDF5's library is of another series than its header; 1 could be the loader's complaint. */
#include <hdf5.h>

int main(void) {
    unsigned major = 0, minor = 0, release = 0;
    H5get_libversion(&major, &minor, &release);
    return major == H5_VERS_MAJOR && minor == H5_VERS_MINOR ? 0 : 3;
}
