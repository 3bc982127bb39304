package org.slipway.app.cli;

import java.io.PrintWriter;
import java.io.StringWriter;

/** Runs the command line in this process. */
record Cli(int status, String out, String err) {
    static Cli run(String... args) {
        StringWriter out = new StringWriter();
        StringWriter err = new StringWriter();
        int status = SlipwayCommand.execute(args, new PrintWriter(out), new PrintWriter(err));
        return new Cli(status, out.toString(), err.toString());
    }
}
