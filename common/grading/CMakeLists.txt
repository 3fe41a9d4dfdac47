course_target(grading LIBRARY -O0 SOURCES *.cpp LINKS checker LibArchive::LibArchive)
course_target(course-grade EXECUTABLE -O0 SOURCES tool/main.cpp LINKS grading)
