add_executable(engine_bench EXCLUDE_FROM_ALL deltaflow.cpp)
target_link_libraries(engine_bench PRIVATE deltaflow::deltaflow)
