// Finds a module's algorithm and its translation.
#include "front/pluscal/pluscal.h"

PlusCalModule pluscal_prepare(Sources *sources, const Source *file) {
  (void)sources;
  return (PlusCalModule){.source = file};
}
