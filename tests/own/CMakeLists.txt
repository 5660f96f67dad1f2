add_executable(board_games EXCLUDE_FROM_ALL board_games.c)
target_compile_options(board_games PRIVATE ${strict_warnings})
target_link_libraries(board_games PRIVATE library)
add_dependencies(checks board_games)
