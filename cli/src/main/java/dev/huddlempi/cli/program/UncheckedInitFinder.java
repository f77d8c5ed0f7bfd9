package dev.huddlempi.cli.program;

import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.Label;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;

/**
 * Looks for a call of {@code MPI.Init} or {@code MPI.Finalize} in a method that neither declares
 * nor catches any exception. Open MPI's {@code MPIException} is checked, so only MPJ allows that.
 */
final class UncheckedInitFinder extends ClassVisitor {
  private boolean found;

  private UncheckedInitFinder() {
    super(Opcodes.ASM9);
  }

  static boolean existsIn(ClassReader reader) {
    UncheckedInitFinder calls = new UncheckedInitFinder();
    reader.accept(calls, ClassReader.SKIP_DEBUG | ClassReader.SKIP_FRAMES);
    return calls.found;
  }

  @Override
  public MethodVisitor visitMethod(
      int access, String name, String descriptor, String signature, String @Nullable [] thrown) {
    return new MethodVisitor(api) {
      private boolean guarded = thrown != null;

      @Override
      public void visitTryCatchBlock(Label start, Label end, Label handler, @Nullable String type) {
        guarded |= type != null;
      }

      @Override
      public void visitMethodInsn(
          int opcode, String owner, String callee, String calleeDescriptor, boolean isInterface) {
        found |=
            !guarded
                && owner.equals("mpi/MPI")
                && (callee.equals("Init") || callee.equals("Finalize"));
      }
    };
  }
}
