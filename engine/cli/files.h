// The native host's files. Functions that return an int return 0 or an error number.
#pragma once

#include "statewalk.h"

#include <stdio.h>

const char *describe_error(int error);
// Reads at most `most` bytes into `*bytes`, which the caller frees.
int read_file(FILE *file, size_t most, char **bytes, size_t *size);
// For StatewalkHost.
StatewalkFileState identify_file(void *context, const char *path,
                                 char identity[STATEWALK_IDENTITY_SIZE]);
// Replaces a file by a rename, so that a failure leaves it as it was. It keeps its permissions, and
// symbolic links to it. A pipe, a device or an open descriptor is written to as it is.
int write_file(const char *path, const char *text);
