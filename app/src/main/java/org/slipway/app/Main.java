package org.slipway.app;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.PrintWriter;
import org.slipway.app.cli.SlipwayCommand;

/** Starts the command line, which opens the window when it is given no subcommand. */
public final class Main {
    private Main() {}

    public static void main(String[] args) {
        // Java takes the home folder from the account, which on a cluster is often not where HOME points.
        String home = System.getenv("HOME");
        if (home != null && !home.isEmpty()) {
            System.setProperty("user.home", home);
        }
        // Unlike System.out, this stream reports a full disk or a closed pipe.
        PrintWriter out = new PrintWriter(new FileOutputStream(FileDescriptor.out), false, UTF_8);
        System.exit(SlipwayCommand.execute(args, out, new PrintWriter(System.err, true, UTF_8)));
    }
}
