package dev.huddlempi;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * A datatype beside MPI's plain model of it: a list of elements and a list of markers for bounds.
 * Only a struct's extent is padded, so every item brings its bounds along as markers; those that
 * were set by resizing outrank the others.
 */
record ModelType(Datatype type, List<Element> elements, List<Bounds> markers, String recipe) {
  record Element(long offset, int bytes) {}

  record Bounds(long lower, long upper, boolean set) {}

  private record Item(ModelType map, long offset) {}

  private static final List<Datatype> BASIC =
      List.of(Datatype.BYTE, Datatype.SHORT, Datatype.INT, Datatype.DOUBLE);

  static ModelType random(Random random, int depth) {
    if (depth == 0) {
      Datatype basic = BASIC.get(random.nextInt(BASIC.size()));
      int bytes = 1 << BASIC.indexOf(basic);
      return new ModelType(
          basic,
          List.of(new Element(0, bytes)),
          List.of(new Bounds(0, bytes, false)),
          basic.name());
    }
    ModelType old = random(random, depth - 1);
    int count = random.nextInt(10) == 0 ? 0 : random.nextInt(1, 4);
    int[] lengths = random.ints(count, 0, 4).toArray();
    int[] places = random.ints(count, -6, 12).toArray();
    return switch (random.nextInt(8)) {
      case 0 -> old.regular(old.type.contiguous(count), "contiguous", count, 1, old.extent());
      case 1 -> old.vector(count, random.nextInt(4), random.nextInt(-4, 6));
      case 2 -> old.hvector(count, random.nextInt(1, 3), random.nextInt(-20, 40));
      case 3 -> old.indexed(old.type.indexed(lengths, places), lengths, places, old.extent());
      case 4 -> old.indexed(old.type.hindexed(lengths, widen(places)), lengths, places, 1);
      case 5 -> old.resized(random.nextInt(-8, 8), random.nextInt(-8, 40));
      case 6 -> old.subarray(random);
      default ->
          struct(
              lengths,
              places,
              Stream.generate(() -> random(random, depth - 1)).limit(count).toList());
    };
  }

  private static long[] widen(int[] values) {
    return IntStream.of(values).asLongStream().toArray();
  }

  private ModelType vector(int count, int length, int stride) {
    return regular(type.vector(count, length, stride), "vector", count, length, stride * extent());
  }

  private ModelType hvector(int count, int length, int stride) {
    return regular(type.hvector(count, length, stride), "hvector", count, length, stride);
  }

  private ModelType regular(Datatype made, String name, int count, int length, long strideBytes) {
    List<Item> items = new ArrayList<>();
    for (int block = 0; block < count; block++) {
      addBlock(items, length, block * strideBytes);
    }
    return of(made, items, recipe + "." + name + List.of(count, length, strideBytes));
  }

  private ModelType indexed(Datatype made, int[] lengths, int[] places, long unit) {
    List<Item> items = new ArrayList<>();
    for (int block = 0; block < lengths.length; block++) {
      addBlock(items, lengths[block], places[block] * unit);
    }
    return of(
        made, items, recipe + ".indexed" + Arrays.toString(lengths) + Arrays.toString(places));
  }

  private static ModelType struct(int[] lengths, int[] places, List<ModelType> fields) {
    List<Item> items = new ArrayList<>();
    for (int block = 0; block < lengths.length; block++) {
      fields.get(block).addBlock(items, lengths[block], places[block]);
    }
    Datatype[] types = fields.stream().map(ModelType::type).toArray(Datatype[]::new);
    ModelType map =
        of(
            Datatype.struct(lengths, widen(places), types),
            items,
            "struct" + fields + Arrays.toString(lengths) + Arrays.toString(places));
    if (!map.elements.isEmpty() && map.markers.stream().noneMatch(Bounds::set)) {
      int alignment = map.elements.stream().mapToInt(Element::bytes).max().orElseThrow();
      long padded = (map.extent() + alignment - 1) / alignment * alignment;
      map.markers.add(new Bounds(map.lowerBound(), map.lowerBound() + padded, false));
    }
    return map;
  }

  private ModelType subarray(Random random) {
    int[] sizes = random.ints(2, 1, 4).toArray();
    int[] starts = IntStream.of(sizes).map(random::nextInt).toArray();
    int[] box = {
      random.nextInt(sizes[0] - starts[0]) + 1, random.nextInt(sizes[1] - starts[1]) + 1
    };
    int fast = random.nextInt(2);
    int slow = 1 - fast;
    List<Item> items = new ArrayList<>();
    for (int line = starts[slow]; line < starts[slow] + box[slow]; line++) {
      addBlock(items, box[fast], (line * sizes[fast] + starts[fast]) * extent());
    }
    Datatype.Order order = fast == 1 ? Datatype.Order.ROW_MAJOR : Datatype.Order.COLUMN_MAJOR;
    return new ModelType(
        type.subarray(sizes, box, starts, order),
        of(type, items, "").elements,
        List.of(new Bounds(0, sizes[0] * sizes[1] * extent(), true)),
        recipe + ".subarray" + Arrays.deepToString(new int[][] {sizes, box, starts}) + order);
  }

  private ModelType resized(long lower, long extent) {
    return new ModelType(
        type.resized(lower, extent),
        elements,
        List.of(new Bounds(lower, lower + extent, true)),
        recipe + ".resized" + List.of(lower, extent));
  }

  private void addBlock(List<Item> items, int length, long offset) {
    for (int item = 0; item < length; item++) {
      items.add(new Item(this, offset + item * extent()));
    }
  }

  private static ModelType of(Datatype made, List<Item> items, String recipe) {
    List<Element> elements = new ArrayList<>();
    List<Bounds> markers = new ArrayList<>();
    for (Item item : items) {
      for (Element element : item.map.elements) {
        elements.add(new Element(item.offset + element.offset, element.bytes));
      }
      for (Bounds bounds : item.map.markers) {
        markers.add(new Bounds(item.offset + bounds.lower, item.offset + bounds.upper, bounds.set));
      }
    }
    if (markers.stream().anyMatch(Bounds::set)) {
      markers.removeIf(bounds -> !bounds.set);
    }
    return new ModelType(made, elements, markers, recipe);
  }

  long lowerBound() {
    return markers.stream().mapToLong(Bounds::lower).min().orElse(0);
  }

  long extent() {
    return markers.stream().mapToLong(Bounds::upper).max().orElse(0) - lowerBound();
  }

  /** The elements of consecutive items. */
  List<Element> elementsOf(int count) {
    return regular(type, "", count, 1, extent()).elements;
  }

  @Override
  public String toString() {
    return recipe;
  }
}
