package reversiworker;

import java.io.BufferedInputStream;
import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.function.Consumer;

/** The frames from and to the host, which `src/worker/` defines. An agent may use it from several threads. */
final class Channel {
    private final InputStream requests = new BufferedInputStream(new FileInputStream(FileDescriptor.in));
    private final OutputStream replies = new FileOutputStream(FileDescriptor.out);
    private final ByteBuffer reply = fields(new byte[1 << 20]);

    Channel() {
        // The protocol moves out of the way of what the agent prints and reads.
        System.setOut(System.err);
        System.setIn(InputStream.nullInputStream());
    }

    /** Sends a frame with this tag, and the fields that `fill` puts. */
    synchronized void send(char tag, Consumer<ByteBuffer> fill) {
        fill.accept(reply.clear().putInt(0).put((byte) tag));
        try {
            replies.write(reply.putInt(0, reply.position() - 4).array(), 0, reply.position());
        } catch (IOException error) {
            throw new UncheckedIOException(error);
        }
    }

    /** The next frame, which is empty when the host is done. */
    ByteBuffer receive() {
        try {
            byte[] length = requests.readNBytes(4);
            return fields(requests.readNBytes(length.length < 4 ? 0 : fields(length).getInt()));
        } catch (IOException error) {
            throw new UncheckedIOException(error);
        }
    }

    static byte[] bytes(ByteBuffer fields) {
        byte[] bytes = new byte[fields.getInt()];
        fields.get(bytes);
        return bytes;
    }

    static String text(ByteBuffer fields) {
        return new String(bytes(fields), StandardCharsets.UTF_8);
    }

    static void putTexts(ByteBuffer fields, String... texts) {
        for (String text : texts) {
            byte[] bytes = text.getBytes(StandardCharsets.UTF_8);
            fields.putInt(bytes.length).put(bytes);
        }
    }

    static byte flag(boolean isSet) {
        return (byte) (isSet ? 1 : 0);
    }

    private static ByteBuffer fields(byte[] bytes) {
        return ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN);
    }
}
