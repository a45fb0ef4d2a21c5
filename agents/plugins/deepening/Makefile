CXXFLAGS ?= -O2 -Wall -Wextra
SDK ?= ../../../crates/plugin/include

ifeq ($(OS),Windows_NT)
LIBRARY = deepening.dll
else
LIBRARY = libdeepening.$(if $(filter Darwin,$(shell uname)),dylib,so)
endif

$(LIBRARY): deepening.cpp $(SDK)/reversi_plugin.h $(SDK)/reversi_plugin.hpp
	$(CXX) -std=c++17 -shared -fPIC -fvisibility=hidden -I$(SDK) $(CXXFLAGS) $< -o $@
