---- MODULE CSV ----
\* Files with one record on each line. Writing adds to the end, and a missing file has no lines.
LOCAL INSTANCE Naturals
LOCAL INSTANCE Sequences
LOCAL INSTANCE TLC
LOCAL INSTANCE StatewalkPrimitives

LOCAL LinesOf(file) ==
  LET read == ReadText(file)
      parts == SplitString(read[1], "\n")
  IN  IF read = <<>> THEN <<>>
      ELSE IF parts[Len(parts)] = "" THEN SubSeq(parts, 1, Len(parts) - 1) ELSE parts

CSVWrite(template, val, file) ==
  AppendText(file, FillTemplate(template, [i \in DOMAIN val |-> ToString(val[i])]) \o "\n")
CSVWriteRecord(record, delim, headers, file) ==
  LET names == Ranked(DOMAIN record)
      cells == [i \in DOMAIN names |-> ToString(record[names[i]])]
  IN  AppendText(file, (IF headers THEN JoinStrings(names, delim) \o "\n" ELSE "")
                       \o JoinStrings(cells, delim) \o "\n")
\* TLC takes a delimiter as a regular expression. This takes those that match only one text.
LOCAL Separator(pattern) ==
  LET signs == {"\\", ".", "|", "*", "+", "?", "(", ")", "[", "{", "^", "$"}
  IN  CASE pattern = "\\t" -> "\t"
        [] pattern \in {"\\" \o sign : sign \in signs} -> Tail(pattern)
        [] \A sign \in signs : Len(SplitString(pattern, sign)) = 1 -> pattern
        [] OTHER -> Refuse("CSVRead takes a plain delimiter, and no other regular expression")
CSVRead(columns, delimiter, file) ==
  LET lines == LinesOf(file)
      separator == Separator(delimiter)
      Row(cells) ==
        IF Len(cells) < Len(columns) THEN Reject("CSVRead", "a cell for each column", cells)
        ELSE FoldList(LAMBDA row, i : row @@ (columns[i] :> cells[i]), <<>>,
                      Unranked(DOMAIN columns))
  IN  [i \in DOMAIN lines |-> Row(SplitString(lines[i], separator))]
CSVRecords(file) == Len(LinesOf(file))
====
