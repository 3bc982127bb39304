package org.slipway.app.cli;

import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.stream.Collectors;

/** Prints the man page for the packages. It is made of the commands' own help, so that the two cannot differ. */
final class ManPage {
    private ManPage() {}

    public static void main(String[] args) {
        System.out.print(text());
    }

    static String text() {
        String commands = SlipwayCommand.names().stream()
                .map(name -> ".SS " + name + "\n" + verbatim(printed(name, "--help")))
                .collect(Collectors.joining());
        return """
            .TH SLIPWAY 1 "" "%s"
            .SH NAME
            slipway \\- a what-if planner for HPC batch schedulers
            .SH DESCRIPTION
            %s.SH COMMANDS
            %s.SH EXIT STATUS
            0 on success, 2 on bad input, and 1 where \\fBdoctor\\fR, \\fB\\-\\-verify\\fR or \\fBlessons \\-\\-check\\fR finds a fault.
            .SH FILES
            .TP
            ~/.config/slipway
            The window's layout, recent files, and unsaved work that is kept against a crash.
            .TP
            ~/.cache/slipway
            What makes the window start sooner. It may be deleted.
            .TP
            /usr/share/doc/slipway/manual
            The manual.
            """.formatted(printed("--version").strip(), verbatim(printed("--help")), commands);
    }

    private static String printed(String... args) {
        StringWriter out = new StringWriter();
        SlipwayCommand.execute(args, new PrintWriter(out), new PrintWriter(out));
        return out.toString();
    }

    private static String verbatim(String text) {
        return ".nf\n" + text.replace("\\", "\\e").replace("-", "\\-").replaceAll("(?m)^(?=[.'])", "\\\\&") + ".fi\n";
    }
}
