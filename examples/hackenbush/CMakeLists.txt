cmake_minimum_required(VERSION 3.21)
project(hackenbush LANGUAGES C)

find_package(sprague REQUIRED)
add_executable(hackenbush hackenbush.c)
target_link_libraries(hackenbush PRIVATE sprague::sprague)
