import { Duration, RemovalPolicy, Stack, Validations } from 'aws-cdk-lib';
import { AttributeType, BillingMode, type ITable, Table } from 'aws-cdk-lib/aws-dynamodb';
import { PolicyStatement, ServicePrincipal } from 'aws-cdk-lib/aws-iam';
import { BlockPublicAccess, Bucket, BucketEncryption, type CfnBucket, HttpMethods } from 'aws-cdk-lib/aws-s3';
import type { Queue } from 'aws-cdk-lib/aws-sqs';
import { Construct } from 'constructs';

/** The table and the bucket. Both outlive the stack; moving or renaming them would replace them with empty ones. */
export class Storage extends Construct {
  readonly table: ITable;
  readonly bucket: Bucket;

  constructor(scope: Construct, uploadOrigins: string[], restoredTable?: string) {
    super(scope, 'Storage');
    // DynamoDB restores a backup into a new table, outside the stack.
    this.table = restoredTable ? Table.fromTableName(this, 'Restored', restoredTable) : createTable(this);
    this.bucket = new Bucket(this, 'Bucket', {
      blockPublicAccess: BlockPublicAccess.BLOCK_ALL,
      encryption: BucketEncryption.S3_MANAGED,
      enforceSSL: true,
      cors: [{ allowedOrigins: uploadOrigins, allowedMethods: [HttpMethods.GET, HttpMethods.POST] }],
      lifecycleRules: [
        { abortIncompleteMultipartUploadAfter: Duration.days(1) },
        // The sweep deletes an app's uploads sooner. This is for files that belong to no app.
        { prefix: 'uploads/', expiration: Duration.days(7) },
        // Likewise for jobs, whose files would outlive their records by this rule alone once a scrub has rewritten them.
        { prefix: 'jobs/', expiration: Duration.days(30) },
      ],
      removalPolicy: RemovalPolicy.RETAIN_ON_UPDATE_OR_DELETE,
    });
    Validations.of(this.bucket).acknowledge({
      id: 'AwsSolutions-S1',
      reason: 'Only the functions and links that they sign reach the bucket, and the functions log their work.',
    });
  }

  /** Written out, because CDK's `addEventNotification` deploys a Python function with rights over every bucket. */
  notifyOfUploads(queue: Queue): void {
    const { policyDependable } = queue.addToResourcePolicy(
      new PolicyStatement({
        principals: [new ServicePrincipal('s3.amazonaws.com')],
        actions: ['sqs:SendMessage'],
        resources: [queue.queueArn],
        // Naming the bucket here would be a cycle.
        conditions: { StringEquals: { 'aws:SourceAccount': Stack.of(this).account } },
      }),
    );
    const bucket = this.bucket.node.defaultChild as CfnBucket;
    bucket.node.addDependency(policyDependable!);
    bucket.notificationConfiguration = {
      queueConfigurations: [
        {
          event: 's3:ObjectCreated:*',
          queue: queue.queueArn,
          filter: { s3Key: { rules: [{ name: 'prefix', value: 'uploads/' }] } },
        },
      ],
    };
  }
}

function createTable(scope: Construct): Table {
  return new Table(scope, 'Table', {
    partitionKey: { name: 'pk', type: AttributeType.STRING },
    sortKey: { name: 'sk', type: AttributeType.STRING },
    timeToLiveAttribute: 'expires',
    billingMode: BillingMode.PAY_PER_REQUEST,
    pointInTimeRecoverySpecification: { pointInTimeRecoveryEnabled: true },
    deletionProtection: true,
    // Kept even if the first deployment fails, whose rollback would otherwise stick on the protection.
    removalPolicy: RemovalPolicy.RETAIN,
  });
}
