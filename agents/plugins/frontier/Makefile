CFLAGS ?= -O2 -Wall -Wextra
# Outside this repository, `reversi` supplies the headers.
SDK ?= ../../../crates/plugin/include

ifeq ($(OS),Windows_NT)
LIBRARY = frontier.dll
else
LIBRARY = libfrontier.$(if $(filter Darwin,$(shell uname)),dylib,so)
endif

$(LIBRARY): frontier.c $(wildcard $(SDK)/reversi_plugin.h)
	$(CC) -std=c99 -shared -fPIC -fvisibility=hidden -I$(SDK) $(CFLAGS) $< -o $@
