import java.security.*;
import java.security.spec.*;
import org.bouncycastle.pqc.jcajce.provider.BouncyCastlePQCProvider;
import org.bouncycastle.pqc.jcajce.spec.QTESLAParameterSpec;

/**
 * qTESLA in Bouncy Castle 1.66 to 1.70, with org.bouncycastle:bcprov-jdk15on. The same code runs on
 * 1.63 to 1.65, but signs and verifies in the old form. See interop.md.
 *
 * Keys are DER, as getEncoded() and the package's exportKey(key, 'der') give it.
 */
class QteslaJca {
  static { Security.addProvider(new BouncyCastlePQCProvider()); }

  /** The set is "qTESLA-p-I" or "qTESLA-p-III". */
  static KeyPair generate(String set) throws GeneralSecurityException {
    var generator = KeyPairGenerator.getInstance("qTESLA", "BCPQC");
    generator.initialize(new QTESLAParameterSpec(set), new SecureRandom());
    return generator.generateKeyPair();
  }

  static byte[] sign(byte[] message, PrivateKey key) throws GeneralSecurityException {
    var signer = Signature.getInstance("qTESLA", "BCPQC");
    signer.initSign(key);
    signer.update(message);
    return signer.sign();
  }

  static boolean verify(byte[] signature, byte[] message, PublicKey key) throws GeneralSecurityException {
    var verifier = Signature.getInstance("qTESLA", "BCPQC");
    verifier.initVerify(key);
    verifier.update(message);
    return verifier.verify(signature);
  }

  static PublicKey publicKey(byte[] der) throws GeneralSecurityException {
    return KeyFactory.getInstance("qTESLA", "BCPQC").generatePublic(new X509EncodedKeySpec(der));
  }

  static PrivateKey secretKey(byte[] der) throws GeneralSecurityException {
    return KeyFactory.getInstance("qTESLA", "BCPQC").generatePrivate(new PKCS8EncodedKeySpec(der));
  }
}
