import org.bouncycastle.crypto.params.AsymmetricKeyParameter;
import org.bouncycastle.pqc.legacy.crypto.qtesla.QTESLASecurityCategory;

/** The side of Bouncy Castle 1.81.1. The class Qtesla is in docs/. */
public class Peer extends Conversation {
  public static void main(String[] args) throws Exception {
    new Peer().serve();
  }

  byte[][] answer(String command, byte[][] in) throws Exception {
    switch (command) {
      case "generate":
        var pair = Qtesla.generate(text(in[0]).equals("qTESLA-p-I")
            ? QTESLASecurityCategory.PROVABLY_SECURE_I
            : QTESLASecurityCategory.PROVABLY_SECURE_III);
        return new byte[][] {pem(pair.getPublic(), null), pem(pair.getPrivate(), null)};
      case "sign":
        return new byte[][] {Qtesla.sign(in[0], Qtesla.read(text(in[1]), null))};
      case "verify":
        return verdict(Qtesla.verify(in[0], in[1], Qtesla.read(text(in[2]), null)));
      case "encrypt":
        return new byte[][] {pem(Qtesla.read(text(in[0]), null), text(in[1]).toCharArray())};
      case "decrypt":
        return new byte[][] {pem(Qtesla.read(text(in[0]), text(in[1]).toCharArray()), null)};
      default:
        throw new IllegalArgumentException(command);
    }
  }

  static byte[] pem(AsymmetricKeyParameter key, char[] passphrase) throws Exception {
    return Qtesla.write(key, passphrase).replace("\r", "").getBytes("UTF-8");
  }
}
