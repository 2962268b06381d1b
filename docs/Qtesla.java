import java.io.*;
import java.security.SecureRandom;
import org.bouncycastle.asn1.pkcs.PrivateKeyInfo;
import org.bouncycastle.asn1.x509.SubjectPublicKeyInfo;
import org.bouncycastle.crypto.AsymmetricCipherKeyPair;
import org.bouncycastle.crypto.params.AsymmetricKeyParameter;
import org.bouncycastle.jce.provider.BouncyCastleProvider;
import org.bouncycastle.openssl.*;
import org.bouncycastle.openssl.jcajce.*;
import org.bouncycastle.pkcs.PKCS8EncryptedPrivateKeyInfo;
import org.bouncycastle.pqc.crypto.util.*;
import org.bouncycastle.pqc.legacy.crypto.qtesla.*;

/**
 * qTESLA in Bouncy Castle 1.72 to 1.81.1, with org.bouncycastle:bcprov-jdk18on, and bcpkix-jdk18on
 * for PEM and encryption. For 1.71, remove "legacy." from the last import. See interop.md.
 *
 * From 1.71 the providers have no qTESLA key generator, so this uses Bouncy Castle's own classes.
 */
class Qtesla {
  static final BouncyCastleProvider BC = new BouncyCastleProvider();

  /** The set is QTESLASecurityCategory.PROVABLY_SECURE_I or PROVABLY_SECURE_III. */
  static AsymmetricCipherKeyPair generate(int set) {
    var generator = new QTESLAKeyPairGenerator();
    generator.init(new QTESLAKeyGenerationParameters(set, new SecureRandom()));
    return generator.generateKeyPair();
  }

  static byte[] sign(byte[] message, AsymmetricKeyParameter secretKey) {
    var signer = new QTESLASigner();
    signer.init(true, secretKey);
    return signer.generateSignature(message);
  }

  static boolean verify(byte[] signature, byte[] message, AsymmetricKeyParameter publicKey) {
    var verifier = new QTESLASigner();
    verifier.init(false, publicKey);
    return verifier.verifySignature(message, signature);
  }

  static AsymmetricKeyParameter read(String pem, char[] passphrase) throws Exception {
    Object info = new PEMParser(new StringReader(pem)).readObject();
    if (info instanceof SubjectPublicKeyInfo) {
      return PublicKeyFactory.createKey((SubjectPublicKeyInfo) info);
    }
    if (info instanceof PKCS8EncryptedPrivateKeyInfo) {
      info = ((PKCS8EncryptedPrivateKeyInfo) info).decryptPrivateKeyInfo(
          new JceOpenSSLPKCS8DecryptorProviderBuilder().setProvider(BC).build(passphrase));
    }
    return PrivateKeyFactory.createKey((PrivateKeyInfo) info);
  }

  /** A null passphrase leaves a secret key unencrypted. */
  static String write(AsymmetricKeyParameter key, char[] passphrase) throws Exception {
    var encryptor = passphrase == null ? null
        : new JceOpenSSLPKCS8EncryptorBuilder(PKCS8Generator.AES_256_CBC).setProvider(BC)
            .setPRF(PKCS8Generator.PRF_HMACSHA256).setIterationCount(600_000)
            .setPassword(passphrase).build();
    var pem = new StringWriter();
    try (var writer = new JcaPEMWriter(pem)) {
      writer.writeObject(key.isPrivate()
          ? new PKCS8Generator(PrivateKeyInfoFactory.createPrivateKeyInfo(key), encryptor)
          : SubjectPublicKeyInfoFactory.createSubjectPublicKeyInfo(key));
    }
    return pem.toString();
  }
}
