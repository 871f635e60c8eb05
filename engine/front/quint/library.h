// Our own `basicSpells.qnt`, which a user may add to a project. No import gets it unasked.
#pragma once

// Our text for a file of that name, in any folder; NULL if we have none.
const char *quint_library_text(const char *path);
