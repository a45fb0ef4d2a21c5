# Builds the student's program, and the plugin that talks to it. Put the course's wrapper.cpp beside this file.
CXXFLAGS ?= -O2

libcaltech.so: adapter.cpp student
	$(CXX) -std=c++17 -shared -fPIC $(CXXFLAGS) adapter.cpp -o $@

student: $(filter-out adapter.cpp test%.cpp,$(wildcard *.cpp))
	$(CXX) $(CXXFLAGS) $^ -o $@
