---- MODULE Json ----
\* Values to and from JSON. A set becomes an array, and a model value a string.
LOCAL INSTANCE Naturals
LOCAL INSTANCE Sequences
LOCAL INSTANCE StatewalkPrimitives

ToJson(value) == JsonText(value)
ToJsonArray(value) == JsonText(value)
\* The keys of a sequence count from 0.
ToJsonObject(value) ==
  IF DOMAIN value = {} THEN "{}"
  ELSE IF DOMAIN value = DOMAIN Unranked(DOMAIN value)
  THEN JsonText([i \in 0..Len(value) - 1 |-> value[i + 1]])
  ELSE JsonText(value)
JsonSerialize(absoluteFilename, value) == WriteText(absoluteFilename, JsonText(value))
JsonDeserialize(absoluteFilename) == ReadJson(absoluteFilename)
ndJsonSerialize(absoluteFilename, value) ==
  WriteText(absoluteFilename, JoinStrings([i \in DOMAIN value |-> JsonText(value[i]) \o "\n"], ""))
ndJsonDeserialize(absoluteFilename) == ReadJsonLines(absoluteFilename)
====
