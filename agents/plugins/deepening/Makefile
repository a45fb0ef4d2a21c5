CXXFLAGS ?= -O2 -Wall -Wextra
# Outside this repository, `reversi` supplies the headers.
SDK ?= ../../../crates/plugin/include

ifeq ($(OS),Windows_NT)
LIBRARY = deepening.dll
else
LIBRARY = libdeepening.$(if $(filter Darwin,$(shell uname)),dylib,so)
endif

$(LIBRARY): deepening.cpp $(wildcard $(SDK)/reversi_plugin.h $(SDK)/reversi_plugin.hpp)
	$(CXX) -std=c++17 -shared -fPIC -fvisibility=hidden -I$(SDK) $(CXXFLAGS) $< -o $@
