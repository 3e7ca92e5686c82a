cmake_minimum_required(VERSION 3.22)
project(hunter LANGUAGES C)

find_package(parapet REQUIRED)
add_executable(hunter main.c)
target_link_libraries(hunter PRIVATE parapet::parapet m)
