package gatewright;

import java.util.ArrayList;
import java.util.List;

import org.springframework.asm.ClassReader;
import org.springframework.asm.ClassVisitor;
import org.springframework.asm.ClassWriter;
import org.springframework.asm.MethodVisitor;

/** Adds the hooks to a class. It uses the ASM inside the project's own Spring. */
final class HookInserter extends ClassVisitor {

    private static final int ALOAD = 25;
    private static final int DUP = 89;
    private static final int ARETURN = 176;
    private static final int RETURN = 177;
    private static final int INVOKESTATIC = 184;

    /** Whether a variation can be stopped before its handler. Without that, none is sent. */
    static volatile boolean guardsHandlers;

    private final int version;
    private final String className;

    private HookInserter(int version, String className, ClassVisitor next) {
        super(version, next);
        this.version = version;
        this.className = className;
    }

    static byte[] insert(String className, byte[] bytes) throws Exception {
        int version = Class.forName("org.springframework.asm.SpringAsmInfo").getField("ASM_VERSION").getInt(null);
        ClassWriter writer = new ClassWriter(0);
        new ClassReader(bytes).accept(new HookInserter(version, className, writer), 0);
        return writer.toByteArray();
    }

    @Override
    public MethodVisitor visitMethod(int access, String name, String descriptor, String signature, String[] thrown) {
        MethodVisitor next = super.visitMethod(access, name, descriptor, signature, thrown);
        List<Hook> hooks = new ArrayList<>();
        for (Hook hook : Hook.ALL) {
            if (hook.className.equals(className) && (name + descriptor).startsWith(hook.method)) {
                hooks.add(hook);
                guardsHandlers |= className.equals(Hook.HANDLER_METHOD);
            }
        }
        return hooks.isEmpty() ? next : new MethodVisitor(version, next) {
            private void addCalls(boolean isAfter) {
                for (Hook hook : hooks) {
                    if (hook.isAfter != isAfter) {
                        continue;
                    }
                    for (int argument : hook.arguments) {
                        if (argument == Hook.RESULT) {
                            next.visitInsn(DUP);
                        } else {
                            next.visitVarInsn(ALOAD, argument);
                        }
                    }
                    String[] target = hook.target.split("\\.");
                    next.visitMethodInsn(INVOKESTATIC, "gatewright/" + target[0], target[1], "(Ljava/lang/Object;Ljava/lang/Object;)V", false);
                }
            }

            @Override
            public void visitCode() {
                super.visitCode();
                addCalls(false);
            }

            @Override
            public void visitInsn(int opcode) {
                if (opcode == ARETURN || opcode == RETURN) {
                    addCalls(true);
                }
                super.visitInsn(opcode);
            }

            @Override
            public void visitMaxs(int stack, int locals) {
                super.visitMaxs(stack + 2, locals);
            }
        };
    }
}
