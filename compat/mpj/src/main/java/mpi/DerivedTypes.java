package mpi;

import dev.huddlempi.ErrorClass;
import java.util.Arrays;

/** Builds derived datatypes. Strides and displacements here count array elements. */
final class DerivedTypes {
  private DerivedTypes() {}

  static Datatype strided(int count, int blockLength, long stride, Datatype old) {
    long strideBytes = (long) TypeBounds.toInt(count > 1 ? stride : 0) << baseOf(old).shift;
    dev.huddlempi.Datatype api =
        MpjErrors.get(() -> old.api.hvector(count, blockLength, strideBytes));
    return Datatype.derived(
        old.base,
        api,
        old.bounds.repeated(0, blockLength, old.Extent()).repeated(0, count, stride));
  }

  /** Builds an indexed type. Each step of a displacement is {@code unit} array elements. */
  static Datatype indexed(int[] blockLengths, int[] displacements, int unit, Datatype old) {
    Datatype[] types = new Datatype[MpjErrors.nonNull(blockLengths, "the block lengths").length];
    Arrays.fill(types, old);
    return blocks(baseOf(old), blockLengths, displacements, unit, types);
  }

  static Datatype struct(int[] blockLengths, int[] displacements, Datatype[] types) {
    int blocks = MpjErrors.nonNull(blockLengths, "the block lengths").length;
    if (MpjErrors.nonNull(types, "the types").length < blocks) {
      throw MpjErrors.of(
          ErrorClass.ARG, "needs " + blocks + " types, but was given " + types.length + ".");
    }
    BaseType shared = BaseType.NONE;
    for (int block = 0; block < blocks; block++) {
      BaseType base = baseOf(types[block]);
      if (shared == BaseType.NONE) {
        shared = base;
      } else if (base != shared && base != BaseType.NONE) {
        throw MpjErrors.of(
            ErrorClass.TYPE,
            "mixes %s with %s. All parts describe one array, so they must share a base type."
                .formatted(shared, base));
      }
    }
    return blocks(shared, blockLengths, displacements, 1, types);
  }

  private static Datatype blocks(
      BaseType base, int[] lengths, int[] displacements, int unit, Datatype[] types) {
    int[] places = MpjErrors.first(lengths.length, displacements, "displacements");
    long[] placeBytes = new long[lengths.length];
    dev.huddlempi.Datatype[] parts = new dev.huddlempi.Datatype[lengths.length];
    TypeBounds bounds = TypeBounds.EMPTY;
    for (int block = 0; block < lengths.length; block++) {
      Datatype type = types[block];
      long place = TypeBounds.toInt((long) places[block] * unit);
      placeBytes[block] = place << base.shift;
      parts[block] = type.api;
      bounds = bounds.with(type.bounds.repeated(place, lengths[block], type.Extent()));
    }
    dev.huddlempi.Datatype api =
        MpjErrors.get(() -> dev.huddlempi.Datatype.struct(lengths, placeBytes, parts));
    return Datatype.derived(base, api, bounds);
  }

  private static BaseType baseOf(Datatype old) {
    BaseType base = Datatype.nonNull(old).base;
    if (base == BaseType.NULL || base == BaseType.PACKED) {
      throw MpjErrors.of(ErrorClass.TYPE, "cannot build a datatype on " + base + ".");
    }
    return base;
  }
}
