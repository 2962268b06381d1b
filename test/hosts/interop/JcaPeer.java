import java.io.*;
import java.math.BigInteger;
import java.security.*;
import java.security.cert.*;
import java.util.*;
import org.bouncycastle.asn1.ASN1ObjectIdentifier;
import org.bouncycastle.asn1.x500.X500Name;
import org.bouncycastle.asn1.x509.BasicConstraints;
import org.bouncycastle.cert.jcajce.JcaX509v3CertificateBuilder;
import org.bouncycastle.jce.provider.BouncyCastleProvider;
import org.bouncycastle.openssl.jcajce.*;
import org.bouncycastle.operator.jcajce.JcaContentSignerBuilder;

/**
 * The side of Bouncy Castle 1.65 or 1.70, through its stock JCA classes. Keys and certificates are
 * DER. The class QteslaJca is in docs/.
 */
public class JcaPeer extends Conversation {
  static final long DAY = 86_400_000;

  public static void main(String[] args) throws Exception {
    Security.addProvider(new BouncyCastleProvider());
    new JcaPeer().serve();
  }

  byte[][] answer(String command, byte[][] in) throws Exception {
    switch (command) {
      case "generate":
        KeyPair pair = QteslaJca.generate(text(in[0]));
        return new byte[][] {pair.getPublic().getEncoded(), pair.getPrivate().getEncoded()};
      case "sign":
        return new byte[][] {QteslaJca.sign(in[0], QteslaJca.secretKey(in[1]))};
      case "verify":
        return verdict(QteslaJca.verify(in[0], in[1], QteslaJca.publicKey(in[2])));
      case "issue":
        return new byte[][] {issue(text(in[0]), in[1], text(in[2]), in[3], in[4][0] == 1)};
      case "validate":
        return verdict(validate(in[0], in[1]));
      case "encrypt":
        return new byte[][] {encrypt(in[0], text(in[1]), text(in[2]))};
      case "store":
        return new byte[][] {store(text(in[0]), in[1], in[2], text(in[3]), text(in[4]), text(in[5]))};
      default:
        throw new IllegalArgumentException(command);
    }
  }

  static byte[] issue(String subject, byte[] publicKey, String issuer, byte[] secretKey, boolean isCa)
      throws Exception {
    long now = System.currentTimeMillis();
    PrivateKey key = QteslaJca.secretKey(secretKey);
    return new JcaX509v3CertificateBuilder(new X500Name(issuer), new BigInteger(64, new Random()),
            new Date(now - DAY), new Date(now + DAY), new X500Name(subject), QteslaJca.publicKey(publicKey))
        .addExtension(org.bouncycastle.asn1.x509.Extension.basicConstraints, true, new BasicConstraints(isCa))
        .build(new JcaContentSignerBuilder(key.getAlgorithm()).setProvider("BCPQC").build(key))
        .getEncoded();
  }

  static X509Certificate certificate(byte[] der) throws Exception {
    return (X509Certificate) CertificateFactory.getInstance("X.509", "BC")
        .generateCertificate(new ByteArrayInputStream(der));
  }

  static boolean validate(byte[] leaf, byte[] root) throws Exception {
    var parameters = new PKIXParameters(Set.of(new TrustAnchor(certificate(root), null)));
    parameters.setRevocationEnabled(false);
    parameters.setSigProvider("BCPQC");
    var path = CertificateFactory.getInstance("X.509", "BC").generateCertPath(List.of(certificate(leaf)));
    try {
      CertPathValidator.getInstance("PKIX", "BC").validate(path, parameters);
      return true;
    } catch (CertPathValidatorException error) {
      return false;
    }
  }

  /** With the encryptor's defaults, among them PBKDF2 with SHA-1. */
  static byte[] encrypt(byte[] secretKey, String cipherOid, String passphrase) throws Exception {
    var encryptor = new JceOpenSSLPKCS8EncryptorBuilder(new ASN1ObjectIdentifier(cipherOid))
        .setProvider("BC").setPasssword(passphrase.toCharArray()).build();
    return new JcaPKCS8Generator(QteslaJca.secretKey(secretKey), encryptor).generate().getContent();
  }

  /** The type is as in "PKCS12/BC". The key is stored once under each of the aliases. */
  static byte[] store(String type, byte[] secretKey, byte[] certificate, String aliases,
      String passphrase, String keyPassphrase) throws Exception {
    var store = KeyStore.getInstance(type.split("/")[0], type.split("/")[1]);
    store.load(null, null);
    for (String alias : aliases.split(" ")) {
      store.setKeyEntry(alias, QteslaJca.secretKey(secretKey), keyPassphrase.toCharArray(),
          new X509Certificate[] {certificate(certificate)});
    }
    var bytes = new ByteArrayOutputStream();
    store.store(bytes, passphrase.toCharArray());
    return bytes.toByteArray();
  }
}
