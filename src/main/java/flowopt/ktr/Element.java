package flowopt.ktr;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * An immutable XML element, read the way Kettle reads it: tags ignore case, and a value is the
 * first node inside its tag. A changed copy remembers where it came from, so that it can be written
 * as a patch. Elements are compared by identity.
 *
 * <p>A path is tag names joined by slashes, such as {@code "lookup/key"}.
 */
public final class Element {
  private final String tag;
  private final String value;
  private final List<Element> children;
  final @Nullable Span span;
  final Change change;

  /** How an element differs from the text in its span. */
  enum Change {
    NONE,
    VALUE,
    CHILDREN,
    /** Only the comments that stood before it are left. */
    REMOVED
  }

  Element(String tag, String value, List<Element> children, @Nullable Span span, Change change) {
    this.tag = tag;
    this.value = value;
    this.children = children;
    this.span = span;
    this.change = change;
  }

  public static Element leaf(String tag, String value) {
    return new Element(tag, value, Collections.emptyList(), null, Change.VALUE);
  }

  public static Element of(String tag, Element... children) {
    return of(tag, Arrays.asList(children));
  }

  public static Element of(String tag, List<Element> children) {
    return leaf(tag, "").withChildren(children);
  }

  /** The root of any XML file. The name stands for the file in messages. */
  public static Element parse(String name, byte[] content) {
    return XmlDocument.parse(name, content).root();
  }

  public String tag() {
    return tag;
  }

  public boolean is(String name) {
    return tag.equalsIgnoreCase(name);
  }

  /** The value, untrimmed. Empty where Kettle reads null. */
  public String text() {
    return value;
  }

  /** The value of {@link #at}. */
  public String text(String path) {
    return at(path).value;
  }

  /** Whether the value is Y, in either case. */
  public boolean flag(String path) {
    return text(path).equalsIgnoreCase("Y");
  }

  /** As {@link #flag}, for settings that are on when the tag is missing or empty. */
  public boolean flagOrOn(String path) {
    return text(path).isEmpty() || flag(path);
  }

  /** The value as a whole number, or the fallback where Kettle could not parse it either. */
  public int number(String path, int fallback) {
    String text = text(path);
    try {
      return text.isEmpty() ? fallback : Integer.parseInt(text);
    } catch (NumberFormatException e) {
      return fallback;
    }
  }

  /**
   * The tag that holds a value: the first at the path that is not empty, else the first, else a new
   * empty one that is part of nothing.
   */
  public Element at(String path) {
    int slash = path.lastIndexOf('/');
    Element parent = slash < 0 ? this : find(path.substring(0, slash)).orElse(null);
    String name = path.substring(slash + 1);
    Element empty = null;
    if (parent != null) {
      for (Element child : parent.children) {
        if (child.is(name)) {
          if (!child.value.isEmpty()) {
            return child;
          }
          empty = empty == null ? child : empty;
        }
      }
    }
    return empty == null ? leaf(name, "") : empty;
  }

  /** The first element at the path. */
  public Optional<Element> find(String path) {
    int slash = path.indexOf('/');
    String name = slash < 0 ? path : path.substring(0, slash);
    for (Element child : children) {
      if (child.is(name)) {
        return slash < 0 ? Optional.of(child) : child.find(path.substring(slash + 1));
      }
    }
    return Optional.empty();
  }

  /** Every element with the path's last name, inside the first match of the names before it. */
  public List<Element> all(String path) {
    int slash = path.lastIndexOf('/');
    Element parent = slash < 0 ? this : find(path.substring(0, slash)).orElse(null);
    String name = path.substring(slash + 1);
    List<Element> found = new ArrayList<>();
    if (parent != null) {
      for (Element child : parent.children) {
        if (child.is(name)) {
          found.add(child);
        }
      }
    }
    return found;
  }

  public List<Element> children() {
    return children;
  }

  public Element withText(String text) {
    return text.equals(value) && children.isEmpty()
        ? this
        : new Element(tag, text, Collections.emptyList(), span, Change.VALUE);
  }

  /** Sets the value at the path, adding the tags that are missing. */
  public Element with(String path, String text) {
    int slash = path.lastIndexOf('/');
    if (slash >= 0) {
      return update(path.substring(0, slash), e -> e.with(path.substring(slash + 1), text));
    }
    return find(path).isPresent()
        ? replace(at(path), at(path).withText(text))
        : add(leaf(path, text));
  }

  /** Changes the first element at the path, adding the tags that are missing. */
  public Element update(String path, UnaryOperator<Element> edit) {
    int slash = path.indexOf('/');
    String name = slash < 0 ? path : path.substring(0, slash);
    UnaryOperator<Element> rest = slash < 0 ? edit : e -> e.update(path.substring(slash + 1), edit);
    Optional<Element> child = find(name);
    return child.isPresent()
        ? replace(child.get(), rest.apply(child.get()))
        : add(rest.apply(of(name)));
  }

  /** Adds a child after the last one with the same tag, else at the end. */
  public Element add(Element child) {
    int position = children.size();
    for (int i = 0; i < children.size(); i++) {
      position = children.get(i).is(child.tag) ? i + 1 : position;
    }
    List<Element> more = new ArrayList<>(children);
    more.add(position, child.copy());
    return withChildren(more);
  }

  /** Replaces an element at any depth. Returns this if it holds no such element. */
  @SuppressWarnings("ReferenceEquality")
  public Element replace(Element old, Element replacement) {
    if (this == old) {
      return replacement;
    }
    for (int i = 0; i < children.size(); i++) {
      Element child = children.get(i).replace(old, replacement);
      if (child != children.get(i)) {
        List<Element> changed = new ArrayList<>(children);
        changed.set(i, child);
        return withChildren(changed);
      }
    }
    return this;
  }

  /** Removes an element at any depth. */
  public Element remove(Element old) {
    return replace(old, old.removed());
  }

  public Element withChildren(List<Element> replacements) {
    List<Element> kept = new ArrayList<>(replacements.size());
    for (Element child : replacements) {
      if (child.change != Change.REMOVED || (child.span != null && child.span.hasComment())) {
        kept.add(child);
      }
    }
    return new Element(tag, "", Collections.unmodifiableList(kept), span, Change.CHILDREN);
  }

  /** The same content as a new element, to be written with the indentation of its new place. */
  public Element copy() {
    List<Element> copies = new ArrayList<>();
    for (Element child : children) {
      if (child.change != Change.REMOVED) {
        copies.add(child.copy());
      }
    }
    return copies.isEmpty() ? leaf(tag, value) : of(tag, copies);
  }

  Element removed() {
    return new Element("", "", Collections.emptyList(), span, Change.REMOVED);
  }

  @Override
  public String toString() {
    return XmlPrinter.print(this);
  }
}
