---- MODULE Variants ----
\* Apalache's tagged values. Each is a record whose one field is named by its tag.
LOCAL INSTANCE StatewalkPrimitives

UNIT == "U_OF_UNIT"
Variant(tag, value) == [name \in {tag} |-> value]
VariantTag(variant) == Unranked(DOMAIN variant)[1]
VariantGetUnsafe(tag, variant) == variant[tag]
VariantGetOrElse(tag, variant, default) == IF tag \in DOMAIN variant THEN variant[tag] ELSE default
VariantFilter(tag, S) == UNION {{v[name] : name \in {tag} \cap DOMAIN v} : v \in S}
====
