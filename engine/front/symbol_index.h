// Numbers a spec's declarations as they are written for an editor, so that uses can refer to them.
#pragma once

#include "base/json_writer.h"
#include "base/table.h"

typedef struct {
  Sources *sources;
  JsonWriter *json;
  Table numbers; // by identity
  uint32_t count;
} SymbolIndex;

typedef struct {
  const void *identity;
  const char *name;
  Span place;
  const char *kind, *type, *doc;
  Span scope;
} Described;

// Writes each identity once.
void symbol_index_define(SymbolIndex *index, Described described);
// These two write nothing for an identity that has not been defined.
void symbol_index_refer(const SymbolIndex *index, Span place, const void *identity);
void symbol_index_import(const SymbolIndex *index, const char *name, const void *identity);
