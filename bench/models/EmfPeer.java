import java.io.File;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Map;
import org.eclipse.emf.common.util.URI;
import org.eclipse.emf.ecore.EPackage;
import org.eclipse.emf.ecore.resource.impl.ResourceSetImpl;
import org.eclipse.emf.ecore.util.Diagnostician;
import org.eclipse.emf.ecore.xmi.XMLResource;
import org.eclipse.emf.ecore.xmi.impl.XMIResourceFactoryImpl;
import org.eclipse.emf.ecore.xmi.impl.XMIResourceImpl;
import org.eclipse.emf.ecore.xmi.impl.XMLParserPoolImpl;

/** usage: EmfPeer METAMODEL MODEL [OUTPUT]. Saves the model again, or without OUTPUT validates it. */
public class EmfPeer {
  public static void main(String[] args) throws Exception {
    var resources = new ResourceSetImpl();
    resources.getResourceFactoryRegistry().getExtensionToFactoryMap().put("*", new XMIResourceFactoryImpl());
    var metamodel = (EPackage) resources.getResource(uriOf(args[0]), true).getContents().get(0);
    resources.getPackageRegistry().put(metamodel.getNsURI(), metamodel);

    var model = (XMIResourceImpl) resources.createResource(uriOf(args[1]));
    model.setIntrinsicIDToEObjectMap(new HashMap<>());
    model.load(Map.of(
        XMLResource.OPTION_DEFER_ATTACHMENT, true,
        XMLResource.OPTION_DEFER_IDREF_RESOLUTION, true,
        XMLResource.OPTION_USE_DEPRECATED_METHODS, false,
        XMLResource.OPTION_USE_PARSER_POOL, new XMLParserPoolImpl(),
        XMLResource.OPTION_USE_XML_NAME_TO_FEATURE_MAP, new HashMap<>()));
    if (args.length < 3) System.exit(Diagnostician.INSTANCE.validate(model.getContents().get(0)).getSeverity());

    model.setURI(uriOf(args[2]));
    model.save(Map.of(
        XMLResource.OPTION_CONFIGURATION_CACHE, true,
        XMLResource.OPTION_FLUSH_THRESHOLD, 1 << 16,
        XMLResource.OPTION_USE_CACHED_LOOKUP_TABLE, new ArrayList<>()));
  }

  static URI uriOf(String path) {
    return URI.createFileURI(new File(path).getAbsolutePath());
  }
}
