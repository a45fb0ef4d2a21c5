CFLAGS ?= -O2 -Wall -Wextra
SDK ?= ../../../crates/plugin/include

ifeq ($(OS),Windows_NT)
LIBRARY = frontier.dll
else
LIBRARY = libfrontier.$(if $(filter Darwin,$(shell uname)),dylib,so)
endif

$(LIBRARY): frontier.c $(SDK)/reversi_plugin.h
	$(CC) -std=c99 -shared -fPIC -fvisibility=hidden -I$(SDK) $(CFLAGS) $< -o $@
