package dev.huddlempi.trace;

import static org.objectweb.asm.Opcodes.ASM9;
import static org.objectweb.asm.Opcodes.INVOKESTATIC;

import dev.huddlempi.launcher.jvm.Program;
import dev.huddlempi.trace.format.CallSite;
import java.io.IOException;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.Label;
import org.objectweb.asm.MethodVisitor;

/**
 * Makes a program's classes tell the recorder their line before each MPI call. That saves a stack
 * walk of several microseconds. Classes in jars are left alone, as they may be signed or sealed.
 */
final class CallSiteInstrumenter extends ProgramClasses.Rewriter {
  private static final String CALLERS = "dev/huddlempi/trace/rank/Callers";

  /** The program's methods that are known to make MPI calls. */
  private final Set<String> helpers;

  private String className = "";
  private String file = "";

  private CallSiteInstrumenter(ClassVisitor next, Set<String> helpers) {
    super(next);
    this.helpers = helpers;
  }

  /** The code's in-memory classes, and instrumented copies of those that its main class reaches. */
  static Map<String, byte[]> instrument(Program.Code code) throws IOException {
    Set<String> helpers = new HashSet<>();
    // The first pass only finds the helpers, so that the second can mark every call of one.
    ProgramClasses.rewrite(code, false, next -> new CallSiteInstrumenter(next, helpers));
    return ProgramClasses.rewrite(code, false, next -> new CallSiteInstrumenter(next, helpers));
  }

  @Override
  public void visit(
      int version, int access, String name, String signature, String parent, String[] interfaces) {
    className = name.replace('/', '.');
    super.visit(version, access, name, signature, parent, interfaces);
  }

  @Override
  public void visitSource(@Nullable String source, @Nullable String debug) {
    file = source == null ? "" : source;
    super.visitSource(source, debug);
  }

  @Override
  public MethodVisitor visitMethod(
      int access, String name, String descriptor, String signature, String[] exceptions) {
    String method = className + "." + name + descriptor;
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
        String callee = owner.replace('/', '.') + "." + call + type;
        if (helpers.contains(callee)) {
          changed = true;
          super.visitLdcInsn(callee);
          super.visitLdcInsn(new CallSite(call, className, file, line, "").key());
          super.visitMethodInsn(
              INVOKESTATIC, CALLERS, "calling", "(Ljava/lang/String;Ljava/lang/String;)V", false);
        } else if (ApiCalls.isTraced(owner, call)) {
          changed = true;
          helpers.add(method);
          super.visitLdcInsn(method);
          super.visitMethodInsn(
              INVOKESTATIC, CALLERS, "nextCallIn", ApiCalls.STRING_TO_VOID, false);
          super.visitLdcInsn(new CallSite(call, className, file, line, "").key());
          super.visitMethodInsn(
              INVOKESTATIC, ApiCalls.RECORDER, "nextCallAt", ApiCalls.STRING_TO_VOID, false);
        }
        super.visitMethodInsn(opcode, owner, call, type, ofInterface);
      }

      @Override
      public void visitMaxs(int maxStack, int maxLocals) {
        super.visitMaxs(maxStack + 2, maxLocals);
      }
    };
  }
}
