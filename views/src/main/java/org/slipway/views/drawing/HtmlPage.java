package org.slipway.views.drawing;

import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import org.jsoup.nodes.DataNode;
import org.jsoup.nodes.Document;
import org.jsoup.nodes.Element;
import org.jsoup.nodes.TextNode;
import org.slipway.model.io.text.AtomicFile;
import org.slipway.model.message.Phrases;

/** One HTML file that needs no other. Text goes in through the DOM, so a job's name stays a name. */
public final class HtmlPage {
    private static final String STYLE = """
            body { font: 15px/1.5 system-ui, sans-serif; color: #1f2328; max-width: 1000px; margin: 2em auto; padding: 0 1em }
            table { border-collapse: collapse; margin-bottom: 1em } th { background: #f3f5f7 }
            th, td { border-bottom: 1px solid #d8dee4; padding: 3px 14px 3px 6px; text-align: left }
            pre { background: #f3f5f7; padding: 1em; white-space: pre-wrap } svg { max-width: 100%; height: auto }
            h2 { margin-top: 1.6em; break-after: avoid }""";

    private final Document document = Document.createShell("");

    /** The {@code style} adds to that of every page. */
    public HtmlPage(String title, String style) {
        document.charset(StandardCharsets.UTF_8);
        document.title(title);
        document.head().appendElement("style").appendChild(new DataNode((STYLE + "\n" + style).strip()));
        body().appendElement("h1").text(title);
    }

    public Element body() {
        return document.body();
    }

    public void heading(String text) {
        body().appendElement("h2").text(text);
    }

    /** An empty one is left out, with its title. */
    public void list(String title, List<String> items) {
        if (!items.isEmpty()) {
            heading(title);
            Element list = body().appendElement("ul");
            items.forEach(item -> list.appendElement("li").text(item));
        }
    }

    public void save(Path file) {
        document.nodeStream(TextNode.class).forEach(node -> node.text(Phrases.printable(node.getWholeText())));
        AtomicFile.write(
                file,
                out -> out.write(("<!doctype html>\n" + document.outerHtml() + "\n").getBytes(StandardCharsets.UTF_8)));
    }
}
