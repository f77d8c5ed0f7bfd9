package dev.huddlempi.cli.scale;

import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import javax.xml.stream.XMLOutputFactory;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamWriter;

/** Plots speed-up against ranks as SVG. Both axes are logarithmic, so the ideal is the diagonal. */
public final class SpeedUpPlot {
  private static final int WIDTH = 640;
  private static final int HEIGHT = 420;
  private static final int LEFT = 72;
  private static final int RIGHT = WIDTH - 40;
  private static final int TOP = 76;
  private static final int BOTTOM = HEIGHT - 60;
  private static final int MAX_GRID_LINES = 10;

  private static final String STYLE =
      """
      svg { font: 15px system-ui, sans-serif; --ink: #1d2330; --paper: #fff; --grid: #e0e3ea; --line: #1f6fc4 }
      @media (prefers-color-scheme: dark) { svg { --ink: #e6e9f0; --paper: #14171e; --grid: #323846; --line: #63a8f2 } }
      rect { fill: var(--paper, #fff) } text { fill: var(--ink, #000); text-anchor: middle }
      .title { font-size: 18px; font-weight: 600 } .end { text-anchor: end }
      polyline { fill: none; stroke: var(--grid, #ddd) } .ideal { stroke: #8a93a6; stroke-dasharray: 6 5 }
      .measured { stroke: var(--line, #1f6fc4); stroke-width: 3 } circle { fill: var(--line, #1f6fc4) }
      """;

  private final XMLStreamWriter svg;
  private final List<ScalingRow> rows;
  private final int fewest;
  private final int most;
  private final int lowestPower;
  private final int highestPower;

  private SpeedUpPlot(XMLStreamWriter svg, List<ScalingRow> rows) {
    this.svg = svg;
    this.rows = rows;
    fewest = rows.get(0).ranks();
    most = rows.get(rows.size() - 1).ranks();
    DoubleSummaryStatistics range =
        rows.stream().mapToDouble(ScalingRow::speedUp).summaryStatistics();
    lowestPower = (int) Math.floor(log2(range.getMin()));
    highestPower = Math.max(lowestPower + 1, (int) Math.ceil(log2(Math.max(most, range.getMax()))));
  }

  public static void write(Path file, String program, String subtitle, List<ScalingRow> rows)
      throws IOException {
    try (Writer out = Files.newBufferedWriter(file)) {
      XMLStreamWriter svg = XMLOutputFactory.newDefaultFactory().createXMLStreamWriter(out);
      new SpeedUpPlot(svg, rows).draw("Speed-up of " + program, subtitle);
      svg.close();
    } catch (XMLStreamException e) {
      throw new IOException(e);
    }
  }

  private static double log2(double value) {
    return Math.log(value) / Math.log(2);
  }

  private long x(int ranks) {
    double share =
        most == fewest ? 0.5 : log2((double) ranks / fewest) / log2((double) most / fewest);
    return Math.round(LEFT + share * (RIGHT - LEFT));
  }

  private long y(double speedUp) {
    return Math.round(
        BOTTOM - (log2(speedUp) - lowestPower) / (highestPower - lowestPower) * (BOTTOM - TOP));
  }

  private void draw(String title, String subtitle) throws XMLStreamException {
    svg.writeStartElement("svg");
    svg.writeDefaultNamespace("http://www.w3.org/2000/svg");
    svg.writeAttribute("viewBox", "0 0 " + WIDTH + " " + HEIGHT);
    svg.writeAttribute("width", Integer.toString(WIDTH));
    element("title", title);
    element("style", STYLE);
    element("rect", "", "width", WIDTH, "height", HEIGHT);
    element("text", title, "x", WIDTH / 2, "y", 28, "class", "title");
    element("text", subtitle, "x", WIDTH / 2, "y", 50);
    element("text", "ranks", "x", (LEFT + RIGHT) / 2, "y", HEIGHT - 14);
    element(
        "text", "speed-up", "transform", "translate(20 " + (TOP + BOTTOM) / 2 + ") rotate(-90)");
    int stride = 1 + (highestPower - lowestPower) / MAX_GRID_LINES;
    for (int power = lowestPower; power <= highestPower; power += stride) {
      long y = y(Math.scalb(1.0, power));
      element("polyline", "", "points", LEFT + "," + y + " " + RIGHT + "," + y);
      String label = power < 0 ? "1/" + (1L << -power) : Long.toString(1L << power);
      element("text", label, "x", LEFT - 12, "y", y + 5, "class", "end");
    }
    String diagonal = x(fewest) + "," + y(fewest) + " " + x(most) + "," + y(most);
    element("polyline", "", "points", diagonal, "class", "ideal");
    element("text", "ideal", "x", x(most) - 50, "y", y(most) + 16, "class", "end");
    String points =
        rows.stream()
            .map(row -> x(row.ranks()) + "," + y(row.speedUp()))
            .collect(Collectors.joining(" "));
    element("polyline", "", "points", points, "class", "measured");
    for (ScalingRow row : rows) {
      long x = x(row.ranks());
      long y = y(row.speedUp());
      element("text", Integer.toString(row.ranks()), "x", x, "y", BOTTOM + 24);
      element("circle", "", "cx", x, "cy", y, "r", 5);
      if (row.ranks() != fewest) {
        String label = String.format(Locale.ROOT, "%.1f", row.speedUp());
        element("text", label, "x", x + 8, "y", y + 22 < BOTTOM ? y + 22 : y - 12);
      }
    }
    svg.writeEndElement();
  }

  /** The attributes are names and values in turn. */
  private void element(String name, String text, Object... attributes) throws XMLStreamException {
    svg.writeStartElement(name);
    for (int i = 0; i < attributes.length; i += 2) {
      svg.writeAttribute(attributes[i].toString(), attributes[i + 1].toString());
    }
    svg.writeCharacters(ScalingTable.printable(text));
    svg.writeEndElement();
    svg.writeCharacters("\n");
  }
}
