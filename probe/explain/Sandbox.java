package explain;

import java.io.FilePermission;
import java.net.SocketPermission;
import java.security.Permission;

/**
 * The probe gives SystemDS no reason to write, connect or start a program. This makes sure of it,
 * whatever a script says.
 */
@SuppressWarnings("removal")
final class Sandbox extends SecurityManager {
    static void enter() {
        try {
            System.setSecurityManager(new Sandbox());
        } catch (UnsupportedOperationException removed) {
            System.err.println("WARNING: Java 24 and later have no security manager");
        }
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
