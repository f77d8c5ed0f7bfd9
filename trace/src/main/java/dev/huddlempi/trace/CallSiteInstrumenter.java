package dev.huddlempi.trace;

import static org.objectweb.asm.Opcodes.ASM9;
import static org.objectweb.asm.Opcodes.INVOKESTATIC;

import dev.huddlempi.launcher.jvm.Program;
import dev.huddlempi.trace.format.CallSite;
import java.io.IOException;
import java.io.InputStream;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Label;
import org.objectweb.asm.MethodVisitor;

/**
 * Makes a program's classes tell the recorder their line before each MPI call. That saves a stack
 * walk of several microseconds. Classes in jars are left alone, as they may be signed or sealed.
 */
final class CallSiteInstrumenter extends ClassVisitor {
  private final String className;
  private final Set<String> referenced = new HashSet<>();
  private String file = "";
  private boolean changed;

  private CallSiteInstrumenter(ClassVisitor next, String className) {
    super(ASM9, next);
    this.className = className;
  }

  /** The code's in-memory classes, and instrumented copies of those that its main class reaches. */
  static Map<String, byte[]> instrument(Program.Code code) throws IOException {
    Map<String, byte[]> classes = new HashMap<>(code.compiled());
    Deque<String> queue = new ArrayDeque<>(List.of(code.mainClass().replace('.', '/')));
    Set<String> seen = new HashSet<>(queue);
    List<URL> path = new ArrayList<>();
    for (Path entry : code.classPath()) {
      path.add(entry.toUri().toURL());
    }
    try (URLClassLoader loader = new URLClassLoader(path.toArray(new URL[0]), null)) {
      for (String name = queue.poll(); name != null; name = queue.poll()) {
        byte[] bytes = classes.get(name + ".class");
        bytes = bytes != null ? bytes : readUnlessInJar(loader.findResource(name + ".class"));
        if (bytes == null) {
          continue;
        }
        ClassWriter writer = new ClassWriter(0);
        CallSiteInstrumenter visitor = new CallSiteInstrumenter(writer, name.replace('/', '.'));
        try {
          new ClassReader(bytes).accept(visitor, 0);
          if (visitor.changed) {
            classes.put(name + ".class", writer.toByteArray());
          }
        } catch (IllegalArgumentException | IndexOutOfBoundsException tooNewOrTooLarge) {
          // The class stays as it is, and the recorder finds its lines by walking the stack.
        }
        visitor.referenced.stream().filter(seen::add).forEach(queue::add);
      }
    }
    return classes;
  }

  private static byte @Nullable [] readUnlessInJar(@Nullable URL classFile) throws IOException {
    if (classFile == null || !classFile.getProtocol().equals("file")) {
      return null;
    }
    try (InputStream in = classFile.openStream()) {
      return in.readAllBytes();
    }
  }

  @Override
  public void visitSource(@Nullable String source, @Nullable String debug) {
    file = source == null ? "" : source;
    super.visitSource(source, debug);
  }

  @Override
  public MethodVisitor visitMethod(
      int access, String name, String descriptor, String signature, String[] exceptions) {
    return new MethodVisitor(
        ASM9, super.visitMethod(access, name, descriptor, signature, exceptions)) {
      private int line;

      @Override
      public void visitLineNumber(int number, Label start) {
        line = number;
        super.visitLineNumber(number, start);
      }

      @Override
      public void visitMethodInsn(
          int opcode, String owner, String call, String type, boolean ofInterface) {
        referenced.add(owner);
        if (ApiCalls.isTraced(owner, call)) {
          changed = true;
          super.visitLdcInsn(new CallSite(call, className, file, line, "").key());
          super.visitMethodInsn(
              INVOKESTATIC, ApiCalls.RECORDER, "nextCallAt", ApiCalls.STRING_TO_VOID, false);
        }
        super.visitMethodInsn(opcode, owner, call, type, ofInterface);
      }

      @Override
      public void visitMaxs(int maxStack, int maxLocals) {
        super.visitMaxs(maxStack + 1, maxLocals);
      }
    };
  }
}
