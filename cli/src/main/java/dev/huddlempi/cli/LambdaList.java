package dev.huddlempi.cli;

import java.util.ArrayList;
import java.util.List;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.Handle;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;

/**
 * Lists a class's lambdas as a JVM's class list names them. A lambda that is not archived has its
 * class generated at its first use, which takes milliseconds.
 */
final class LambdaList extends ClassVisitor {
  /** The kinds of method handle, from {@link Opcodes#H_INVOKEVIRTUAL} on. */
  private static final List<String> KINDS =
      List.of(
          "invokeVirtual", "invokeStatic", "invokeSpecial", "newInvokeSpecial", "invokeInterface");

  private final String owner;
  private final List<String> lines = new ArrayList<>();

  private LambdaList(String owner) {
    super(Opcodes.ASM9);
    this.owner = owner;
  }

  static List<String> of(byte[] classFile) {
    ClassReader reader = new ClassReader(classFile);
    LambdaList list = new LambdaList(reader.getClassName());
    reader.accept(list, ClassReader.SKIP_DEBUG | ClassReader.SKIP_FRAMES);
    return list.lines;
  }

  @Override
  public MethodVisitor visitMethod(
      int access, String method, String descriptor, String signature, String[] exceptions) {
    return new MethodVisitor(api) {
      @Override
      public void visitInvokeDynamicInsn(
          String name, String type, Handle bootstrap, Object... arguments) {
        if (bootstrap.getName().equals("metafactory") && arguments[1] instanceof Handle body) {
          lines.add(
              String.join(
                  " ",
                  "@lambda-proxy",
                  owner,
                  name,
                  type,
                  arguments[0].toString(),
                  "REF_" + KINDS.get(body.getTag() - Opcodes.H_INVOKEVIRTUAL),
                  body.getOwner(),
                  body.getName(),
                  body.getDesc(),
                  arguments[2].toString()));
        }
      }
    };
  }
}
