package flowopt.ktr;

/** Where an element stands in the text that it was read from. */
final class Span {
  final String text;

  /** The end of the previous sibling, or of the parent's start tag. */
  final int leadStart;

  final int start;
  final int startTagEnd;

  /** The end of the last child, or of the start tag. */
  final int tailStart;

  final int end;

  Span(String text, int leadStart, int start, int startTagEnd, int tailStart, int end) {
    this.text = text;
    this.leadStart = leadStart;
    this.start = start;
    this.startTagEnd = startTagEnd;
    this.tailStart = tailStart;
    this.end = end;
  }

  /** The white space and comments before the element. */
  String lead() {
    return text.substring(leadStart, start);
  }

  boolean hasComment() {
    return !lead().trim().isEmpty();
  }

  boolean isEmptyTag() {
    return startTagEnd == end;
  }
}
