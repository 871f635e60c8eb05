#!/bin/sh
# Prints the C source that defines EMBEDDED_FILES (base/embedded.h) for the files given.
set -eu

echo '#include "base/embedded.h"'
count=0
for file; do
  echo "static const unsigned char FILE_${count}[] = {"
  od -An -v -tu1 "$file" | sed 's/[0-9][0-9]*/&,/g'
  echo '0};'
  count=$((count + 1))
done

echo 'const EmbeddedFile EMBEDDED_FILES[] = {'
count=0
for file; do
  folder=${file%/*}
  echo "{\"${folder##*/}\", \"${file##*/}\", (const char *)FILE_${count}},"
  count=$((count + 1))
done
echo '{0}};'
