# Nothing here is built by default, so that building the program needs no test library.

pkg_check_modules(CUNIT IMPORTED_TARGET cunit)
if(NOT CUNIT_FOUND)
  message(STATUS "CUnit is missing, so the tests are left out")
  return()
endif()

file(GLOB suites CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} */test_*.c)
file(GLOB helpers CONFIGURE_DEPENDS support/*.c)
add_executable(unit_tests EXCLUDE_FROM_ALL ${suites} ${helpers})
target_link_libraries(unit_tests PRIVATE spr_jobs PkgConfig::CUNIT)
target_compile_definitions(unit_tests PRIVATE SAMPLES="${CMAKE_CURRENT_SOURCE_DIR}/samples")

# SIMDe lets a processor without AVX-512 test that kernel too.
find_path(SIMDE_INCLUDE_DIR simde/x86/avx512.h)
if(SIMDE_INCLUDE_DIR)
  add_library(emulated_avx512 OBJECT EXCLUDE_FROM_ALL ../solver/sequence/kernels/kernel_avx512.c)
  target_include_directories(emulated_avx512 SYSTEM BEFORE PRIVATE solver/emulation ${SIMDE_INCLUDE_DIR})
  target_compile_definitions(emulated_avx512 PRIVATE spr_extend_avx512=extend_emulated
                                                     spr_gather_avx512=gather_emulated)
  target_compile_options(emulated_avx512 PRIVATE -O1 -Wno-psabi -fno-sanitize=undefined
                                                 $<$<C_COMPILER_ID:Clang>:-Wno-pass-failed>)
  target_link_libraries(emulated_avx512 PRIVATE spr_base)
  target_link_libraries(unit_tests PRIVATE emulated_avx512)
  target_compile_definitions(unit_tests PRIVATE HAVE_EMULATED_AVX512)
endif()

add_library(faults MODULE EXCLUDE_FROM_ALL preload/faults.c)
set_target_properties(faults PROPERTIES C_VISIBILITY_PRESET default) # or it would replace nothing

add_executable(own_games EXCLUDE_FROM_ALL own/games.c)
target_link_libraries(own_games PRIVATE library)

# scripts/fuzz builds these with clang: a libFuzzer target for each reader, one that detects the format,
# and one for the checker of certificates.
if(SPRAGUE_SANITIZE MATCHES "fuzzer")
  add_custom_target(fuzzers)
  foreach(format unknown lines edges adjacency matrix dimacs metis mtx pd planar_code)
    string(TOUPPER ${format} name)
    add_executable(fuzz_${format} EXCLUDE_FROM_ALL fuzz/reader.c)
    target_compile_definitions(fuzz_${format} PRIVATE FORMAT=SPR_INPUT_${name})
    target_link_libraries(fuzz_${format} PRIVATE spr_io -fsanitize=fuzzer)
    add_dependencies(fuzzers fuzz_${format})
  endforeach()
  add_executable(fuzz_checker EXCLUDE_FROM_ALL fuzz/checker.c)
  target_link_libraries(fuzz_checker PRIVATE spr_io spr_checker -fsanitize=fuzzer)
  add_dependencies(fuzzers fuzz_checker)
else()
  add_library(fuzz_reader OBJECT EXCLUDE_FROM_ALL fuzz/reader.c fuzz/checker.c) # only to tell clang-tidy how
  target_compile_definitions(fuzz_reader PRIVATE FORMAT=SPR_INPUT_UNKNOWN)
  target_link_libraries(fuzz_reader PRIVATE spr_io)
endif()

add_custom_target(checks DEPENDS sprague manual chomp unit_tests faults own_games)
if(NOT SPRAGUE_SANITIZE) # a sanitizer cannot follow its jumps between stacks
  add_dependencies(checks simulator)
endif()

set(suppressions ${CMAKE_CURRENT_SOURCE_DIR}/support)
set(environment
    "SPRAGUE=$<TARGET_FILE:sprague>" "SPRAGUE_SANITIZE=${SPRAGUE_SANITIZE}" "MPIRUN=${MPIEXEC_EXECUTABLE}"
    "SPRAGUE_FAULTS=$<TARGET_FILE:faults>" "PYTHONPATH=${PROJECT_BINARY_DIR}/python"
    "UCX_MEM_EVENTS=no" # or an Open MPI that links UCX spins 0.4 s at each of thousands of starts
    "TSAN_OPTIONS=halt_on_error=1 suppressions=${suppressions}/tsan.supp" "PYTHONDONTWRITEBYTECODE=1")

set(SPRAGUE_TEST_SECONDS 600 CACHE STRING "How long one suite may take")
function(sprague_test name)
  add_test(NAME ${name} COMMAND ${ARGN})
  set_tests_properties(${name} PROPERTIES TIMEOUT ${SPRAGUE_TEST_SECONDS} ENVIRONMENT "${environment}")
endfunction()

foreach(suite ${suites})
  string(REGEX REPLACE "test_(.*)\\.c" "\\1" name ${suite})
  sprague_test(${name} unit_tests ${suite})
endforeach()

# These suites also run with several ranks.
set(loopback ${CMAKE_CURRENT_SOURCE_DIR}/support/on_loopback)
foreach(suite ${suites})
  if(suite MATCHES "^partition/test_(.*)\\.c")
    sprague_test(ranks/${CMAKE_MATCH_1} ${loopback} 3 $<TARGET_FILE:unit_tests> ${suite})
  endif()
endforeach()

function(has_test_modules result python)
  execute_process(COMMAND ${python} -c "import h5py, matplotlib, networkx, pandas, pygraphviz, pytest, xxhash"
                  RESULT_VARIABLE failed OUTPUT_QUIET ERROR_QUIET)
  if(failed)
    set(${result} FALSE PARENT_SCOPE)
  endif()
endfunction()
if(CMAKE_VERSION VERSION_GREATER_EQUAL 3.25)
  set(validator VALIDATOR has_test_modules)
endif()
find_program(SPRAGUE_PYTHON python3 ${validator} DOC "A Python with h5py, matplotlib, networkx, pandas, pygraphviz, pytest and xxhash")

file(GLOB scripts CONFIGURE_DEPENDS cli/test_*.py cli/*/test_*.py)
foreach(script ${scripts})
  string(REGEX REPLACE ".*/test_(.*)\\.py" "cli/\\1" name ${script})
  sprague_test(${name} ${SPRAGUE_PYTHON} -m pytest -q -p no:cacheprovider --confcutdir=${CMAKE_CURRENT_SOURCE_DIR} ${script})
endforeach()

set_tests_properties(cli/kills PROPERTIES TIMEOUT 3600) # it can be asked for many

# These put runs under faults, kills, limits and a scheduler. scripts/test runs them when asked, as CI does.
set_property(TEST cli/faults cli/kills cli/limits cli/slurm APPEND PROPERTY LABELS stress)

# The longest suites start first, so that no processor is idle at the end.
set_tests_properties(cli/faults cli/resume cli/slurm cli/limits cli/manual cli/kills cli/shards cli/selecting
                     cli/verify_sequences partition/sequences ranks/sequences ranks/team_search PROPERTIES COST 100)

# Ranks that wait for each other's answers crawl when another suite takes their cores.
set_tests_properties(cli/ranks PROPERTIES RUN_SERIAL TRUE)

# It exits with 77 where it cannot start a cluster, and ctest then lists it as skipped.
set_tests_properties(cli/slurm PROPERTIES SKIP_RETURN_CODE 77)

# What CI repeats under the sanitizers; the whole suite would take too long there.
set_property(TEST base/containers io/fuzz io/graph_files io/read_options io/result_file io/round_trips partition/rows partition/sequences
                  solver/kayles solver/kernels solver/keys solver/notation solver/painted solver/shortcuts solver/value_limits
                  solver/invariants cli/expressions cli/selecting cli/other_games solver/growth solver/spiders solver/sums solver/table solver/table_threads cli/shards cli/certificates cli/checker cli/moves cli/names cli/play
                  cli/files cli/formats cli/own_games cli/board_games cli/plot cli/sequence cli/snort cli/solve cli/usage APPEND PROPERTY LABELS sanitize)
file(GLOB game_suites RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} games/test_*.c)
list(TRANSFORM game_suites REPLACE "test_(.*)\\.c" "\\1")
set_property(TEST ${game_suites} APPEND PROPERTY LABELS sanitize)
set_property(TEST partition/coordinator partition/rows partition/sequences partition/team_search solver/store
                  solver/table_threads ranks/coordinator ranks/rows ranks/sequences ranks/shared_table ranks/team_search
                  APPEND PROPERTY LABELS threads)
