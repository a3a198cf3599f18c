package flowopt.ktr;

import com.ctc.wstx.api.WstxInputProperties;
import com.ctc.wstx.exc.WstxEOFException;
import com.ctc.wstx.stax.WstxInputFactory;
import flowopt.BadInputException;
import java.io.ByteArrayInputStream;
import java.io.StringReader;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import javax.xml.stream.XMLInputFactory;
import javax.xml.stream.XMLStreamConstants;
import javax.xml.stream.XMLStreamException;
import org.codehaus.stax2.XMLInputFactory2;
import org.codehaus.stax2.XMLStreamReader2;

/** An XML file with its text and encoding, so that all it does not change is written as it was. */
final class XmlDocument {
  /** Far deeper than any condition built in Spoon, and safe for recursion. */
  static final int MAX_DEPTH = 200;

  /** Ten times a flow of 3,000 steps, and within a heap of 512 MB. */
  static final int MAX_ELEMENTS = 1_500_000;

  private static final XMLInputFactory FACTORY = factory();

  private final String name;
  private final Charset charset;
  private final String text;
  private final int offset;
  private final Element root;
  private int elements;

  private static XMLInputFactory factory() {
    XMLInputFactory factory = new WstxInputFactory();
    factory.setProperty(XMLInputFactory.SUPPORT_DTD, false);
    factory.setProperty(XMLInputFactory.IS_SUPPORTING_EXTERNAL_ENTITIES, false);
    factory.setProperty(XMLInputFactory.IS_NAMESPACE_AWARE, false);
    factory.setProperty(XMLInputFactory2.P_LAZY_PARSING, false);
    factory.setProperty(XMLInputFactory2.P_REPORT_CDATA, true);
    factory.setProperty(WstxInputProperties.P_MIN_TEXT_SEGMENT, Integer.MAX_VALUE);
    return factory;
  }

  static XmlDocument parse(String name, byte[] bytes) {
    try {
      String encoding =
          FACTORY.createXMLStreamReader(new ByteArrayInputStream(bytes)).getEncoding();
      return new XmlDocument(name, Charset.forName(encoding), bytes);
    } catch (CharacterCodingException | IllegalArgumentException e) {
      throw new BadInputException(
          name + ": its bytes do not fit the encoding in its XML declaration; save it as UTF-8", e);
    } catch (XMLStreamException e) {
      // The parser's own message quotes the text, which may be a password.
      String line = e.getLocation() == null ? "" : " at line " + e.getLocation().getLineNumber();
      throw new BadInputException(name + ": is not well-formed XML" + line + hint(bytes, e), e);
    }
  }

  private static String hint(byte[] bytes, XMLStreamException e) {
    if (new String(bytes, StandardCharsets.ISO_8859_1).contains("\n<<<<<<< ")) {
      return ": it holds Git conflict markers; resolve the conflict";
    }
    return e instanceof WstxEOFException
        ? ": it ends too early; restore the whole file"
        : "; mend it, or save it again from Spoon";
  }

  private XmlDocument(String name, Charset charset, byte[] bytes)
      throws XMLStreamException, CharacterCodingException {
    this.name = name;
    this.charset = charset;
    text = charset.newDecoder().decode(ByteBuffer.wrap(bytes)).toString();
    offset = text.startsWith("\uFEFF") ? 1 : 0;
    XMLStreamReader2 reader =
        (XMLStreamReader2) FACTORY.createXMLStreamReader(new StringReader(text.substring(offset)));
    while (reader.next() != XMLStreamConstants.START_ELEMENT) {
      if (reader.getEventType() == XMLStreamConstants.DTD) {
        throw new BadInputException(name + ": has a DOCTYPE, which Kettle refuses; remove it");
      }
    }
    root = read(reader, 0, 1);
    while (reader.hasNext()) {
      reader.next();
    }
    reader.close();
  }

  private Element read(XMLStreamReader2 reader, int leadStart, int depth)
      throws XMLStreamException {
    if (depth > MAX_DEPTH || ++elements > MAX_ELEMENTS) {
      throw new BadInputException(
          name
              + ": is past the limit of "
              + (depth > MAX_DEPTH ? MAX_DEPTH + " nested tags" : MAX_ELEMENTS + " tags")
              + "; split or simplify it");
    }
    String tag = reader.getLocalName();
    int startTagEnd = end(reader);
    int start = text.lastIndexOf('<', startTagEnd - 1);
    int tailStart = startTagEnd;
    List<Element> children = Collections.emptyList();
    String value = "";
    int event = reader.next();
    if (event == XMLStreamConstants.CHARACTERS) {
      StringBuilder pieces = new StringBuilder();
      for (; event == XMLStreamConstants.CHARACTERS; event = reader.next()) {
        pieces.append(reader.getTextCharacters(), reader.getTextStart(), reader.getTextLength());
      }
      value = pieces.toString();
    } else if (event == XMLStreamConstants.CDATA || event == XMLStreamConstants.COMMENT) {
      value = reader.getText();
    } else if (event == XMLStreamConstants.PROCESSING_INSTRUCTION) {
      value = reader.getPIData();
    }
    for (; event != XMLStreamConstants.END_ELEMENT; event = reader.next()) {
      if (event == XMLStreamConstants.START_ELEMENT) {
        children = children.isEmpty() ? new ArrayList<>() : children;
        children.add(read(reader, tailStart, depth + 1));
        tailStart = end(reader);
      }
    }
    Span span = new Span(text, leadStart, start, startTagEnd, tailStart, end(reader));
    return children.isEmpty()
        ? new Element(tag, value, children, span, Element.Change.NONE)
        : new Element(
            tag,
            value.trim().isEmpty() ? "" : value,
            Collections.unmodifiableList(children),
            span,
            Element.Change.NONE);
  }

  private int end(XMLStreamReader2 reader) throws XMLStreamException {
    return offset + (int) reader.getLocationInfo().getEndingCharOffset();
  }

  String name() {
    return name;
  }

  Element root() {
    return root;
  }

  /** The file with its root replaced by a changed copy. */
  byte[] print(Element changed) {
    Span span = Objects.requireNonNull(root.span);
    String newline = text.contains("\r\n") ? "\r\n" : "\n";
    String body = XmlPrinter.print(changed, charset.newEncoder(), newline);
    return (text.substring(0, span.start) + body + text.substring(span.end)).getBytes(charset);
  }
}
