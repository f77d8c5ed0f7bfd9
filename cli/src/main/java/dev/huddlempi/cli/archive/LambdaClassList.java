package dev.huddlempi.cli.archive;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.Handle;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;

/**
 * Writes the lines of a CDS class list that archive a class's lambdas. The JVM otherwise generates
 * a class at each lambda's first use, which takes milliseconds.
 */
final class LambdaClassList extends ClassVisitor {
  /** The kinds of method handle, from {@link Opcodes#H_INVOKEVIRTUAL} on. */
  private static final List<String> KINDS =
      List.of(
          "invokeVirtual", "invokeStatic", "invokeSpecial", "newInvokeSpecial", "invokeInterface");

  private static final Pattern REPEATED_TYPE = Pattern.compile("([LIJFD])\\1{2,}");

  private final String owner;
  private final List<String> lines = new ArrayList<>();

  private LambdaClassList(String owner) {
    super(Opcodes.ASM9);
    this.owner = owner;
  }

  static List<String> of(byte[] classFile) {
    ClassReader reader = new ClassReader(classFile);
    LambdaClassList list = new LambdaClassList(reader.getClassName());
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
          addForms(basicTypes(type), body);
        }
      }
    };
  }

  /** A lambda's method handles each need a LambdaForm, generated for their erased signature. */
  private void addForms(String captured, Handle body) {
    addForm("Invokers$Holder linkToTargetMethod " + captured + "L_L");
    addForm("DirectMethodHandle$Holder newInvokeSpecial L" + captured + "_L");
    addForm("DirectMethodHandle$Holder invokeSpecial LL" + captured + "_L");
    if (body.getName().startsWith("lambda$")) {
      String call = body.getTag() == Opcodes.H_INVOKESTATIC ? "invokeStatic L" : "invokeSpecial LL";
      String result = basicType(Type.getReturnType(body.getDesc()));
      addForm("DirectMethodHandle$Holder " + call + basicTypes(body.getDesc()) + "_" + result);
    }
  }

  /** The JVM writes LLL as L3, and refuses a list that has one form in both spellings. */
  private void addForm(String form) {
    String shortened =
        REPEATED_TYPE.matcher(form).replaceAll(run -> run.group(1) + run.group().length());
    lines.add("@lambda-form-invoker [LF_RESOLVE] java.lang.invoke." + shortened);
  }

  private static String basicTypes(String method) {
    return Arrays.stream(Type.getArgumentTypes(method))
        .map(LambdaClassList::basicType)
        .collect(Collectors.joining());
  }

  private static String basicType(Type type) {
    return switch (type.getSort()) {
      case Type.OBJECT, Type.ARRAY -> "L";
      case Type.BOOLEAN, Type.BYTE, Type.CHAR, Type.SHORT -> "I";
      default -> type.getDescriptor();
    };
  }
}
