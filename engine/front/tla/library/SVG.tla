---- MODULE SVG ----
\* Pictures as records, and those as text.
LOCAL INSTANCE Integers
LOCAL INSTANCE Sequences
LOCAL INSTANCE TLC
LOCAL INSTANCE StatewalkPrimitives
LOCAL Files == INSTANCE IOUtils

SVGElem(name, attrs, children, innerText) ==
  [name |-> name, attrs |-> attrs, children |-> children, innerText |-> innerText]
LOCAL Printed(numbers) == [name \in DOMAIN numbers |-> ToString(numbers[name])]
LOCAL Shape(name, numbers, attrs) == SVGElem(name, Printed(numbers) @@ attrs, <<>>, "")

Line(x1, y1, x2, y2, attrs) == Shape("line", [x1 |-> x1, y1 |-> y1, x2 |-> x2, y2 |-> y2], attrs)
Circle(cx, cy, r, attrs) == Shape("circle", [cx |-> cx, cy |-> cy, r |-> r], attrs)
Rect(x, y, w, h, attrs) == Shape("rect", [x |-> x, y |-> y, width |-> w, height |-> h], attrs)
Text(x, y, text, attrs) == SVGElem("text", Printed([x |-> x, y |-> y]) @@ attrs, <<>>, text)
Image(x, y, width, height, href, attrs) ==
  Shape("image", [x |-> x, y |-> y, width |-> width, height |-> height],
        ("xlink:href" :> href) @@ attrs)
Group(children, attrs) == SVGElem("g", attrs, children, "")
Svg(children, attrs) == SVGElem("svg", attrs, children, "")
SVGDoc(children, vbX, vbY, vbW, vbH, attrs) ==
  Svg(<<children>>,
      [viewBox |-> JoinStrings(Printed(<<vbX, vbY, vbW, vbH>>), " "),
       xmlns |-> "http://www.w3.org/2000/svg"]
      @@ ("xmlns:xlink" :> "http://www.w3.org/1999/xlink") @@ attrs)

RECURSIVE Markup(_)
LOCAL Markup(elem) ==
  LET Attribute(name) == " " \o ReplaceInString(name, "_", "-") \o "='" \o elem.attrs[name] \o "'"
  IN  "<" \o elem.name
      \o FoldMembers(LAMBDA all, name : all \o Attribute(name), "", DOMAIN elem.attrs)
      \o ">" \o ReplaceInString(ReplaceInString(elem.innerText, "<<", "&lt;&lt;"), ">>", "&gt;&gt;")
      \o FoldMembers(LAMBDA all, i : all \o Markup(elem.children[i]), "", DOMAIN elem.children)
      \o "</" \o elem.name \o ">"
SVGElemToString(elem) == Markup(elem)
SVGSerialize(svg, frameNamePrefix, frameNumber) ==
  Files!Serialize(Markup(svg), frameNamePrefix \o Files!zeroPadN(frameNumber, 3) \o ".svg",
                  [format |-> "TXT", charset |-> "UTF-8", openOptions |-> <<>>])

\* One part in `segment` of the way, rounded towards zero.
PointOnLine(from, to, segment) ==
  LET Along(a, b) ==
        LET scaled == a * segment + b - a
        IN  IF (scaled < 0) = (segment < 0) THEN scaled \div segment ELSE -((-scaled) \div segment)
  IN  [x |-> Along(from.x, to.x), y |-> Along(from.y, to.y)]
NodeOfRingNetwork(cx, cy, r, n, m) ==
  Refuse("NodeOfRingNetwork needs real numbers, which cannot be checked")
NodesOfDirectedMultiGraph(nodes, edges, options) ==
  Refuse("NodesOfDirectedMultiGraph needs a Java library for laying out graphs")
====
