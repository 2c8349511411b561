package explain;

import java.io.FilePermission;
import java.net.SocketPermission;
import java.security.Permission;

/**
 * The probe gives SystemDS no reason to write, connect or start a program. This makes sure of it,
 * whatever a script or a configuration says: as the security manager where Java has one, and on
 * any Java through the hooks that the agent puts at SystemDS's ways out.
 */
@SuppressWarnings("removal")
public final class Sandbox extends SecurityManager {
    private static final int FIRST_JAVA_WITHOUT_MANAGER = 24;

    static void enter() {
        try {
            System.setSecurityManager(new Sandbox());
        } catch (UnsupportedOperationException removed) {
            if (Runtime.version().feature() < FIRST_JAVA_WITHOUT_MANAGER) {
                throw removed;
            }
        }
    }

    public static void openData() {
        throw new SecurityException("SystemDS would open a data file to compile this");
    }

    public static void askWorker() {
        throw new SecurityException("the configuration's sysds.federated.planner asks the "
                + "federated workers, and compiling connects to nothing");
    }

    @Override
    public void checkPermission(Permission permission) {
        if (permission instanceof SocketPermission || permission instanceof FilePermission
                && !permission.getActions().startsWith("read")) {
            throw new SecurityException("compiling may not " + permission.getActions() + " "
                    + permission.getName());
        }
    }

    @Override
    public void checkPermission(Permission permission, Object context) {
        checkPermission(permission);
    }

    // Both are allowed, and asked for so often that building the permission would show.
    @Override
    public void checkRead(String file) {
    }

    @Override
    public void checkPackageAccess(String name) {
    }
}
