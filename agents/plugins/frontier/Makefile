CFLAGS ?= -O2 -Wall -Wextra
SDK ?= ../../../crates/plugin/include

libfrontier.$(if $(filter Darwin,$(shell uname)),dylib,so): frontier.c $(SDK)/reversi_plugin.h
	$(CC) -std=c99 -shared -fPIC -fvisibility=hidden -I$(SDK) $(CFLAGS) $< -o $@
