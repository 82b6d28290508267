find_package(Catch2 3 REQUIRED)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.test.cpp)
add_executable(engine_tests ${sources})
target_link_libraries(engine_tests PRIVATE deltaflow::deltaflow Catch2::Catch2WithMain)
target_include_directories(engine_tests PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
target_compile_definitions(engine_tests PRIVATE FIXTURES="${PROJECT_SOURCE_DIR}/tests/fixtures")
add_test(NAME engine COMMAND engine_tests)

add_executable(native_run native_run.cpp)
target_link_libraries(native_run PRIVATE deltaflow::deltaflow)

# The example in the docs, as it stands there.
set(page ${PROJECT_SOURCE_DIR}/docs/api.md)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${page})
file(READ ${page} text)
string(REGEX MATCH "```cpp\n([^`]*)```" block "${text}")
file(GENERATE OUTPUT example.cpp CONTENT "${CMAKE_MATCH_1}")
add_executable(example ${CMAKE_CURRENT_BINARY_DIR}/example.cpp)
set_target_properties(example PROPERTIES EXPORT_COMPILE_COMMANDS OFF)
target_link_libraries(example PRIVATE deltaflow::deltaflow)
add_test(NAME example COMMAND example)
