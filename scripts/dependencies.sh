# shellcheck shell=bash
# Sourced by the other scripts: finds what is missing, and installs it or says how to.

has_program() { command -v "$1" >/dev/null; }
has_header() { echo "#include <$1>" | "${CC:-cc}" -E - >/dev/null 2>&1; }
has_library() { pkg-config --exists "$1" 2>/dev/null; }
has_hdf5() { has_library hdf5 || has_header hdf5.h || has_program h5pcc; }
has_mpi() { has_program mpicc && has_program mpirun; }
has_nauty() { has_library nauty || has_header nauty.h || has_header nauty/nauty.h; }
has_nauty_program() { has_program "nauty-$1" || has_program "$1"; }
has_module() { python3 -c "import $1" 2>/dev/null || /usr/bin/python3 -c "import $1" 2>/dev/null; }
has_python_headers() { python3-config --includes >/dev/null 2>&1; }

missing_packages=()
missing_names=()
wanted_packages=()

# need NAME 'DEBIAN PACKAGES' TEST...
need() {
    local name=$1 packages
    read -ra packages <<<"$2"
    shift 2
    "$@" && return
    missing_names+=("$name")
    missing_packages+=("${packages[@]}")
}

# want PACKAGE TEST...: installed where that is possible, and done without elsewhere.
want() {
    local package=$1
    shift
    "$@" || wanted_packages+=("$package")
}

need_to_build() {
    need "a C compiler" "gcc libc6-dev" has_header stdio.h
    need make make has_program make
    need CMake cmake has_program cmake
    need pkg-config pkg-config has_program pkg-config
    need "Open MPI" "libopenmpi-dev openmpi-bin" has_mpi
    need HDF5 libhdf5-dev has_hdf5
    need hwloc libhwloc-dev has_library hwloc
    need nauty libnauty2-dev has_nauty
    need "nauty's geng" nauty has_nauty_program geng
    need "nauty's directg" nauty has_nauty_program directg
    need "nauty's multig" nauty has_nauty_program multig
    need xxHash libxxhash-dev has_header xxhash.h
    need zlib zlib1g-dev has_header zlib.h
    need iconv libc6-dev has_header iconv.h
    want libcsv-dev has_header csv.h # elsewhere, CMake fetches it
    want libdeflate-dev has_library libdeflate
}

need_to_test() {
    need CUnit libcunit1-dev has_library cunit
    need "Python with h5py, matplotlib, networkx, pandas, pygraphviz, pytest and xxhash" \
        "python3-h5py python3-matplotlib python3-networkx python3-pandas python3-pygraphviz python3-pytest python3-xxhash" \
        has_module "h5py, matplotlib, networkx, pandas, pygraphviz, pytest, xxhash"
    need "Python's headers" python3-dev has_python_headers
    need h5dump hdf5-tools has_program h5dump
    want libsimde-dev has_header simde/x86/avx512.h
    want iproute2 has_program ip
    want dpkg-dev has_program dpkg-shlibdeps
    want file has_program file
}

# Only CI installs these: on a machine that has a real SLURM, they would disturb it.
need_for_cluster() {
    need SLURM "slurmctld slurmd slurm-client munge" has_program /usr/sbin/slurmd
    need PMIx libpmix-dev has_library pmix
}

install_missing() {
    local packages=("${missing_packages[@]}" "${wanted_packages[@]}")
    if [ "$(id -u)" = 0 ] && has_program apt-get && [ ${#packages[@]} != 0 ]; then
        echo "Installing with apt: ${packages[*]}" >&2
        {
            apt-get update -qq &&
                DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "${packages[@]}"
        } </dev/null >/dev/null && return
    fi
    [ ${#missing_packages[@]} = 0 ] && return
    {
        echo "sprague needs what this machine lacks:"
        printf '  %s\n' "${missing_names[@]}"
        echo "On Debian or Ubuntu:  sudo apt-get install ${missing_packages[*]}"
        echo "On a cluster, load the modules, such as:  module load gcc cmake openmpi hdf5 hwloc nauty xxhash"
        echo "Or, without root:  conda env create -f environment.yml && conda activate sprague"
    } >&2
    exit 1
}

# build PRESET TARGET: prints nothing unless it has to configure, or fails.
build() {
    local root log
    root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
    build_folder=$root/build
    [ "$1" = release ] || build_folder+=-$1
    [ -f "$build_folder/CMakeCache.txt" ] || echo "Building in $build_folder" >&2
    log=$({
        cd "$root" &&
            if [ "$2" != sprague ] || [ ! -x "$build_folder/sprague" ]; then cmake --preset "$1"; fi &&
            cmake --build --preset "$1" --target "$2" --parallel "$(nproc)"
    } 2>&1 </dev/null) && return
    echo "$log" >&2
    exit 1
}
