// Reads JSON into a tree in which every value knows its place.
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
  Span span;
  const char *key;  // in an object
  const char *text; // a string's content, or a number as written
  VEC(Json *) members;
};

// Reports the first error and raises FAULT_REPORTED.
const Json *json_read(Sources *sources, const Source *source);
// NULL unless `json` is an object with this key.
const Json *json_get(const Json *json, const char *key);
