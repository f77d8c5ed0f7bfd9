package dev.huddlempi.cli.program;

import static org.objectweb.asm.Opcodes.ASM9;
import static org.objectweb.asm.Opcodes.H_INVOKESTATIC;
import static org.objectweb.asm.Opcodes.INVOKESTATIC;

import dev.huddlempi.launcher.jvm.Program;
import dev.huddlempi.trace.ApiCalls;
import dev.huddlempi.trace.ProgramClasses;
import java.io.IOException;
import java.util.Map;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.Handle;
import org.objectweb.asm.MethodVisitor;

/**
 * Puts a program's classes on the virtual clock. They read it and sleep on it in place of the
 * JDK's, and they tell it where each MPI call begins and ends, so that Huddle's own work takes no
 * time.
 */
public final class ClockInstrumenter extends ProgramClasses.Rewriter {
  private static final String CLOCK = "dev/huddlempi/simulator/time/VirtualClock";
  private static final Map<String, Handle> REPLACEMENTS =
      Map.of(
          "java/lang/System.nanoTime()J",
          clock("nanoTime", "()J"),
          "java/lang/System.currentTimeMillis()J",
          clock("currentTimeMillis", "()J"),
          "java/time/Instant.now()Ljava/time/Instant;",
          clock("instantNow", "()Ljava/time/Instant;"),
          "java/lang/Thread.yield()V",
          clock("pause", "()V"),
          "java/lang/Thread.onSpinWait()V",
          clock("pause", "()V"),
          "java/lang/Thread.sleep(J)V",
          clock("sleep", "(J)V"),
          "java/lang/Thread.sleep(JI)V",
          clock("sleep", "(JI)V"),
          "java/lang/Thread.sleep(Ljava/time/Duration;)V",
          clock("sleep", "(Ljava/time/Duration;)V"),
          "java/util/concurrent/TimeUnit.sleep(J)V",
          clock("sleep", "(Ljava/util/concurrent/TimeUnit;J)V"));

  private ClockInstrumenter(ClassVisitor next) {
    super(next);
  }

  private static Handle clock(String method, String type) {
    return new Handle(H_INVOKESTATIC, CLOCK, method, type, false);
  }

  public static Program.Code instrument(Program.Code code) throws IOException {
    return new Program.Code(
        code.mainClass(),
        code.classPath(),
        ProgramClasses.rewrite(code, true, ClockInstrumenter::new));
  }

  @Override
  public MethodVisitor visitMethod(
      int access, String name, String descriptor, String signature, String[] exceptions) {
    return new MethodVisitor(
        ASM9, super.visitMethod(access, name, descriptor, signature, exceptions)) {
      @Override
      public void visitMethodInsn(
          int opcode, String owner, String call, String type, boolean ofInterface) {
        Handle replacement = REPLACEMENTS.get(owner + "." + call + type);
        // Mpi.run and Mpi.pool begin with Init, at whose end the clock resumes by itself.
        boolean runsProgram = owner.equals("dev/huddlempi/Mpi") && call.matches("run|pool");
        boolean callsMpi = runsProgram || ApiCalls.isTraced(owner, call);
        changed |= replacement != null || callsMpi;
        if (replacement != null) {
          super.visitMethodInsn(
              INVOKESTATIC, CLOCK, replacement.getName(), replacement.getDesc(), false);
          return;
        }
        if (callsMpi) {
          super.visitMethodInsn(INVOKESTATIC, CLOCK, "enterCall", "()V", false);
        }
        super.visitMethodInsn(opcode, owner, call, type, ofInterface);
        if (callsMpi) {
          super.visitMethodInsn(INVOKESTATIC, CLOCK, "leaveCall", "()V", false);
        }
      }

      /** Covers method references, such as {@code System::nanoTime}. */
      @Override
      public void visitInvokeDynamicInsn(
          String call, String type, Handle bootstrap, Object... arguments) {
        Object[] replaced = arguments.clone();
        for (int i = 0; i < replaced.length; i++) {
          if (replaced[i] instanceof Handle target) {
            replaced[i] =
                REPLACEMENTS.getOrDefault(
                    target.getOwner() + "." + target.getName() + target.getDesc(), target);
            changed |= !replaced[i].equals(target);
          }
        }
        super.visitInvokeDynamicInsn(call, type, bootstrap, replaced);
      }
    };
  }
}
