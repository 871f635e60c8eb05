// Reads JSON into a tree in which every value knows its place.
//
// A string may hold what C strings and UTF-8 cannot: U+0000 is kept as the bytes C0 80, and half of
// a surrogate pair as the three bytes of its code. `json_decode` reads them back.
#pragma once

#include "base/source.h"

typedef enum {
  JSON_NULL,
  JSON_FALSE,
  JSON_TRUE,
  JSON_NUMBER,
  JSON_STRING,
  JSON_ARRAY,
  JSON_OBJECT,
} JsonKind;

typedef struct Json Json;
struct Json {
  JsonKind kind;
  Span span, key_span;
  const char *key;  // in an object
  const char *text; // a string's content, or a number as written
  VEC(Json *) members;
};

// Reports the first error and raises FAULT_REPORTED.
Json *json_read(Sources *sources, const Source *source);
// Likewise for values that follow each other, as in JSON lines. They come as an array.
Json *json_read_several(Sources *sources, const Source *source);
// NULL unless `json` is an object with this key.
const Json *json_get(const Json *json, const char *key);
