package gatewright;

import org.springframework.asm.ClassReader;
import org.springframework.asm.ClassVisitor;
import org.springframework.asm.ClassWriter;
import org.springframework.asm.MethodVisitor;

/** Adds our two calls to Spring's classes. It uses the ASM inside the project's own Spring, which can read them. */
final class HookInserter extends ClassVisitor {

    private static final int ALOAD = 25;
    private static final int DUP = 89;
    private static final int ARETURN = 176;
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
        boolean isPerform = className.equals(Agent.MOCK_MVC) && name.equals("perform");
        boolean isInvoke = className.equals(Agent.HANDLER_METHOD) && name.equals("doInvoke");
        if (!isPerform && !isInvoke) {
            return next;
        }
        guardsHandlers |= isInvoke;
        return new MethodVisitor(version, next) {
            @Override
            public void visitCode() {
                super.visitCode();
                if (isInvoke) {
                    super.visitVarInsn(ALOAD, 0);
                    super.visitMethodInsn(INVOKESTATIC, "gatewright/HandlerGuard", "beforeHandler", "(Ljava/lang/Object;)V", false);
                }
            }

            @Override
            public void visitInsn(int opcode) {
                if (isPerform && opcode == ARETURN) {
                    super.visitInsn(DUP);
                    super.visitVarInsn(ALOAD, 0);
                    super.visitMethodInsn(INVOKESTATIC, "gatewright/Traffic", "afterPerform", "(Ljava/lang/Object;Ljava/lang/Object;)V", false);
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
