package g.ui;

import g.engine.Engine;
import g.engine.GameInfo;
import java.awt.Component;
import java.awt.Container;
import java.awt.Frame;
import java.awt.Point;
import java.awt.event.MouseEvent;
import java.util.Random;
import java.util.stream.Stream;
import javax.swing.JButton;
import javax.swing.SwingUtilities;

/** Opens the window on a position, clicks cells and [buttons], and prints the position that results. */
final class WindowDriver {
    private WindowDriver() {}

    public static void main(String[] arguments) throws Exception {
        Engine engine = new Engine();
        engine.load(arguments[0]);
        SwingUtilities.invokeAndWait(() -> new GameWindow(new Session(engine, new Random(1), arguments[0])).show());
        for (int i = 1; i < arguments.length; i++) {
            String step = arguments[i];
            SwingUtilities.invokeAndWait(() -> take(step));
        }
        System.out.println(engine.position());
        System.exit(0);
    }

    private static void take(String step) {
        below(Frame.getFrames()[0]).toList().forEach(part -> {
            if (part instanceof JButton button && step.equals("[" + button.getText() + "]")) {
                button.doClick();
            } else if (part instanceof BoardView board && GameInfo.cellNamed(step) >= 0) {
                board.dispatchEvent(press(board, find(board, step)));
            }
        });
    }

    /** A cell is found as a player finds it, by its tool tip. */
    private static Point find(BoardView board, String cell) {
        for (int x = 0; x < board.getWidth(); x += 10) {
            for (int y = 0; y < board.getHeight(); y += 10) {
                if (String.valueOf(board.getToolTipText(press(board, new Point(x, y)))).startsWith("Cell " + cell)) {
                    return new Point(x, y);
                }
            }
        }
        throw new IllegalStateException("The board does not show " + cell + ".");
    }

    private static MouseEvent press(Component target, Point at) {
        return new MouseEvent(target, MouseEvent.MOUSE_PRESSED, 0, 0, at.x, at.y, 1, false, MouseEvent.BUTTON1);
    }

    private static Stream<Component> below(Component part) {
        Stream<Component> inner = part instanceof Container all ? Stream.of(all.getComponents()) : Stream.empty();
        return Stream.concat(Stream.of(part), inner.flatMap(WindowDriver::below));
    }
}
