package dev.huddlempi.runtime.datatype;

import static java.util.Objects.requireNonNull;

import dev.huddlempi.collectives.reduce.Element;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** MPI's type signature: the sequence of basic elements in a datatype, kept in nested form. */
public final class TypeSignature {
  public static final long PARTIAL = -1;

  public final long bytes;
  public final long elements;

  /** The one element that all parts are made of, as a reduction sees it; null for a mixture. */
  public final @Nullable Element element;

  /** The one type of array that can hold all parts; null for a mixture. */
  public final @Nullable Primitive primitive;

  public final int alignment;
  final int depth;
  public final List<Part> parts;

  public record Part(long count, TypeSignature of) {}

  /** A basic element. */
  public TypeSignature(Element element, Primitive primitive) {
    this.element = element;
    this.primitive = primitive;
    bytes = element.bytes();
    elements = 1;
    alignment = primitive.bytes;
    depth = 0;
    parts = List.of();
  }

  /**
   * Parts one after another. {@code pair} is given for a value with its index, which a reduction
   * takes as one element.
   */
  public TypeSignature(List<Part> given, @Nullable Element pair) {
    List<Part> merged = merge(given);
    TypeSignature first =
        merged.isEmpty() ? (given.isEmpty() ? null : given.get(0).of) : merged.get(0).of;
    boolean oneElement = true;
    boolean onePrimitive = true;
    long totalBytes = 0;
    long totalElements = 0;
    int widest = 1;
    int deepest = 0;
    for (Part part : merged) {
      oneElement &= part.of.element == requireNonNull(first).element;
      onePrimitive &= part.of.primitive == first.primitive;
      totalBytes = Math.addExact(totalBytes, Math.multiplyExact(part.count, part.of.bytes));
      totalElements += part.count * part.of.elements;
      widest = Math.max(widest, part.of.alignment);
      deepest = Math.max(deepest, part.of.depth);
    }
    parts = merged;
    bytes = totalBytes;
    elements = totalElements;
    element = pair != null || first == null || !oneElement ? pair : first.element;
    primitive = first != null && onePrimitive ? first.primitive : null;
    alignment = widest;
    depth = deepest + 1;
  }

  private static List<Part> merge(List<Part> given) {
    List<Part> merged = new ArrayList<>();
    for (Part part : given) {
      int last = merged.size() - 1;
      if (last >= 0 && merged.get(last).of == part.of) {
        merged.set(last, new Part(Math.addExact(merged.get(last).count, part.count), part.of));
      } else if (part.count > 0 && part.of.bytes > 0) {
        merged.add(part);
      }
    }
    return merged;
  }

  /** The same elements, without the nesting that a long chain of joins has built up. */
  TypeSignature shallow() {
    if (depth < TypeBuilder.MAX_NESTING / 2) {
      return this;
    }
    List<Part> flat = new ArrayList<>();
    addPartsTo(flat);
    return new TypeSignature(flat, null);
  }

  private void addPartsTo(List<Part> flat) {
    for (Part part : parts) {
      // A pair has depth 1, and stays one element.
      if (part.count == 1 && part.of.depth > 1) {
        part.of.addPartsTo(flat);
      } else {
        flat.add(part);
      }
    }
  }

  /** How many basic elements a number of packed bytes holds, or {@link #PARTIAL}. */
  public long elementsIn(long packedBytes) {
    if (bytes == 0) {
      return packedBytes == 0 ? 0 : PARTIAL;
    }
    long count = packedBytes / bytes * elements;
    long rest = packedBytes % bytes;
    for (Part part : parts) {
      long taken = Math.min(rest, part.count * part.of.bytes);
      long inner = taken == 0 ? 0 : part.of.elementsIn(taken);
      if (inner == PARTIAL) {
        return PARTIAL;
      }
      count += inner;
      rest -= taken;
    }
    return rest == 0 ? count : PARTIAL;
  }

  /** How many packed bytes a number of basic elements takes. */
  public long bytesOf(long count) {
    if (elements == 0) {
      return 0;
    }
    long total = count / elements * bytes;
    long rest = count % elements;
    for (Part part : parts) {
      long taken = Math.min(rest, part.count * part.of.elements);
      total += taken == 0 ? 0 : part.of.bytesOf(taken);
      rest -= taken;
    }
    return total;
  }
}
