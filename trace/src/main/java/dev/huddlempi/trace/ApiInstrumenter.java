package dev.huddlempi.trace;

import static org.objectweb.asm.Opcodes.ACC_ABSTRACT;
import static org.objectweb.asm.Opcodes.ACC_PUBLIC;
import static org.objectweb.asm.Opcodes.ACC_SYNTHETIC;
import static org.objectweb.asm.Opcodes.ARETURN;
import static org.objectweb.asm.Opcodes.ASM9;
import static org.objectweb.asm.Opcodes.ATHROW;
import static org.objectweb.asm.Opcodes.DUP;
import static org.objectweb.asm.Opcodes.F_FULL;
import static org.objectweb.asm.Opcodes.INVOKESTATIC;
import static org.objectweb.asm.Opcodes.IRETURN;
import static org.objectweb.asm.Opcodes.RETURN;

import dev.huddlempi.launcher.jvm.Program;
import dev.huddlempi.launcher.jvm.RankCommand;
import dev.huddlempi.trace.format.CallNames;
import dev.huddlempi.transport.protocol.Tracing;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Label;
import org.objectweb.asm.MethodVisitor;

/**
 * Copies the API and the dialect into one jar in which every MPI call tells the recorder of its
 * start and end. That way no call is missed, and a job that is not traced runs no such code.
 */
final class ApiInstrumenter extends ClassVisitor {
  private static final Set<String> JARS = Set.of("huddle-api.jar", "mpi.jar", "mpj.jar");

  private static final String TRACING_ON = "-D" + Tracing.PROPERTY + "=true";

  /** The classes whose methods serve blocking, nonblocking and persistent calls alike. */
  private static final Set<String> OF_ALL_FORMS =
      Set.of("Collectives", "Neighbors", "FileTransfers");

  private final String owner;

  private ApiInstrumenter(ClassVisitor next, String owner) {
    super(ASM9, next);
    this.owner = owner;
  }

  /** The same program with tracing on, unless it is so already. Its API goes to {@code jar}. */
  static Program instrument(Program program, Path lib, Path jar) throws IOException {
    if (program.jvmOptions().contains(TRACING_ON)) {
      return program;
    }
    Program.Code own = program.code();
    List<Path> path = instrument(own.classPath(), lib, jar);
    var code = new Program.Code(own.mainClass(), path, own.compiled(), own.executable());
    return program.withCode(code).withJvmOptions(List.of(TRACING_ON));
  }

  /** Returns the class path with the instrumented jar in place of those it is made from. */
  private static List<Path> instrument(List<Path> classPath, Path lib, Path instrumented)
      throws IOException {
    List<Path> path = new ArrayList<>(List.of(instrumented, lib.resolve("huddle-trace.jar")));
    Map<String, byte[]> classes = new LinkedHashMap<>();
    for (Path entry : new LinkedHashSet<>(classPath)) {
      if (lib.equals(entry.getParent()) && JARS.contains(entry.toFile().getName())) {
        copy(entry, classes);
      } else {
        path.add(entry);
      }
    }
    RankCommand.writeJar(instrumented, classes);
    return path;
  }

  private static void copy(Path jar, Map<String, byte[]> out) throws IOException {
    try (ZipFile classes = new ZipFile(jar.toFile())) {
      for (ZipEntry entry : Collections.list(classes.entries())) {
        String name = entry.getName();
        if (name.endsWith(".class")) {
          byte[] bytes = classes.getInputStream(entry).readAllBytes();
          String owner = name.substring(0, name.lastIndexOf('.'));
          out.put(name, ApiCalls.declaresCalls(owner) ? instrument(bytes, owner) : bytes);
        }
      }
    }
  }

  private static byte[] instrument(byte[] bytes, String owner) {
    ClassReader reader = new ClassReader(bytes);
    ClassWriter writer = new ClassWriter(reader, 0);
    reader.accept(new ApiInstrumenter(writer, owner), 0);
    return writer.toByteArray();
  }

  @Override
  public MethodVisitor visitMethod(
      int access, String name, String descriptor, String signature, String[] exceptions) {
    MethodVisitor method = super.visitMethod(access, name, descriptor, signature, exceptions);
    boolean callable = (access & (ACC_PUBLIC | ACC_ABSTRACT | ACC_SYNTHETIC)) == ACC_PUBLIC;
    return (callable || ApiCalls.isPrivateCall(owner, name)) && ApiCalls.isTraced(owner, name)
        ? new EnterLeaveInserter(method, owner.substring(owner.lastIndexOf('/') + 1), name)
        : method;
  }

  /** Wraps a method as {@code Recorder.enter(...); try { ... } finally { Recorder.leave(); }}. */
  private static final class EnterLeaveInserter extends MethodVisitor {
    private final String simpleClassName;
    private final String name;
    private final Label start = new Label();

    EnterLeaveInserter(MethodVisitor next, String simpleClassName, String name) {
      super(ASM9, next);
      this.simpleClassName = simpleClassName;
      this.name = name;
    }

    @Override
    public void visitCode() {
      super.visitCode();
      super.visitLdcInsn(name);
      super.visitLdcInsn(CallNames.of(simpleClassName, name));
      super.visitMethodInsn(
          INVOKESTATIC,
          ApiCalls.RECORDER,
          "enter",
          "(Ljava/lang/String;Ljava/lang/String;)V",
          false);
      super.visitLabel(start);
    }

    @Override
    public void visitInsn(int opcode) {
      if (opcode == ARETURN && OF_ALL_FORMS.contains(simpleClassName)) {
        super.visitInsn(DUP);
        super.visitMethodInsn(
            INVOKESTATIC, ApiCalls.RECORDER, "returns", "(Ljava/lang/Object;)V", false);
      }
      if (opcode >= IRETURN && opcode <= RETURN) {
        leave();
      }
      super.visitInsn(opcode);
    }

    private void leave() {
      super.visitMethodInsn(INVOKESTATIC, ApiCalls.RECORDER, "leave", "()V", false);
    }

    /** Adds the finally handler last, so that the method's own handlers take precedence. */
    @Override
    public void visitMaxs(int maxStack, int maxLocals) {
      Label handler = new Label();
      super.visitTryCatchBlock(start, handler, handler, null);
      super.visitLabel(handler);
      super.visitFrame(F_FULL, 0, new Object[0], 1, new Object[] {"java/lang/Throwable"});
      leave();
      super.visitInsn(ATHROW);
      super.visitMaxs(maxStack + 2, maxLocals);
    }
  }
}
