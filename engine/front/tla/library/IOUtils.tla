---- MODULE IOUtils ----
\* Files, the environment, and other programs, which are never run.
LOCAL INSTANCE Integers
LOCAL INSTANCE Sequences
LOCAL INSTANCE TLC
LOCAL INSTANCE StatewalkPrimitives

LOCAL Outcome(code, out, err) == [exitValue |-> code, stdout |-> out, stderr |-> err]
LOCAL IsUtf8(options) == options.charset \in {"UTF-8", "UTF8", "utf-8", "utf8"}
LOCAL Write(path, text, options) ==
  LET modes == {options.openOptions[i] : i \in DOMAIN options.openOptions}
  IN  IF ~IsUtf8(options) THEN Refuse("Serialize writes only UTF-8")
      ELSE IF "APPEND" \in modes THEN AppendText(path, text)
      ELSE IF "CREATE_NEW" \in modes THEN Refuse("Serialize cannot tell whether a file is new")
      ELSE WriteText(path, text)

Serialize(value, dest, options) ==
  CASE options.format = "TXT" -> Outcome(IF Write(dest, value, options) THEN 0 ELSE 1, "", "")
    [] options.format = "NDJSON" ->
         Write(dest, JoinStrings([i \in DOMAIN value |-> JsonText(value[i]) \o "\n"], ""), options)
    [] OTHER -> Refuse("Serialize writes only the formats TXT and NDJSON")
Deserialize(src, options) ==
  IF options.format # "TXT" \/ ~IsUtf8(options) THEN Refuse("Deserialize reads only TXT, in UTF-8")
  ELSE LET read == ReadText(src)
       IN  IF read = <<>> THEN Outcome(1, "", "cannot read " \o src) ELSE Outcome(0, read[1], "")
IOSerialize(val, absoluteFilename, compress) ==
  Refuse("IOSerialize writes TLC's own binary format; JsonSerialize writes JSON")
IODeserialize(absoluteFilename, compressed) ==
  Refuse("IODeserialize reads TLC's own binary format; JsonDeserialize reads JSON")

IOExec(command) == Refuse("IOExec runs a program, which Statewalk never does")
IOEnvExec(env, command) == Refuse("IOEnvExec runs a program, which Statewalk never does")
IOExecTemplate(commandTemplate, parameters) ==
  Refuse("IOExecTemplate runs a program, which Statewalk never does")
IOEnvExecTemplate(env, commandTemplate, parameters) ==
  Refuse("IOEnvExecTemplate runs a program, which Statewalk never does")

IOEnv == Environment
atoi(str) == ParseInteger(str)
zeroPadN(n, width) == JoinStrings([i \in 1..width - Len(ToString(n)) |-> "0"], "") \o ToString(n)
====
